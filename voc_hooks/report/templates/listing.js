// The list of records. Its whole state is one query string, which the form, the address and the history all follow.
const STEP = 50;
const section = document.getElementById("evidence");
const form = document.getElementById("filters");
const list = document.getElementById("records");
const more = document.getElementById("more");
const read = (element) => JSON.parse(element.textContent);
const tables = read(document.getElementById("tables"));
const parts = [...document.querySelectorAll("script.records")].map(read);
const column = (name) => [].concat(...parts.map((part) => part[name]));
const [texts, likes, dates, notes, labels, facets, sources, rows, people] =
  ["text", "likes", "date", "note", "labels", "facets", "source", "row", "person"].map(column);
const lowered = texts.map((text) => text.toLowerCase());
const monthOf = tables.date.map((date) => (date ?? "").slice(0, 7));
const fields = [...form.elements].filter((field) => field.matches("select, input"));
const facetFields = fields.filter((field) => /^f\d+$/.test(field.name));
const optionNames = (field) => new Map([...field.options].map((option) => [option.value, option.text]));
const [themeNames, stanceNames] = [form.elements.theme, form.elements.stance].map(optionNames);
const number = new Intl.NumberFormat("en").format;

let filter = null;
let matches = [];
let searched = null; // The pattern of the words that were asked for.

// Choosing records

const orders = {};
function ordered(name) {
  if (!orders[name]) {
    const sorted = [...tables.date].sort();
    const places = new Map(sorted.map((date, place) => [date, place]));
    const days = tables.date.map((date) => (date ? places.get(date) * (name === "oldest" ? 1 : -1) : sorted.length));
    const byLikes = (one, other) => likes[other] - likes[one];
    const byDate = (one, other) => days[dates[one]] - days[dates[other]] || byLikes(one, other);
    orders[name] = [...texts.keys()].sort(name ? byDate : byLikes);
  }
  return orders[name];
}

// As `query --text` has it: any of the words, and one in double quotes only as a whole word.
function patternOf(words) {
  const each = words.split("|").map((word) => word.trim().toLowerCase()).filter(Boolean).map((word) => {
    const whole = word.match(/^"([^"]+)"$/)?.[1];
    const plain = (whole ?? word).replace(/[\\^$.*+?()[\]{}]/g, "\\$&");
    return whole ? `(?:${/^[a-z]/.test(whole) ? "^|[^a-z]" : ""})(${plain}${/[a-z]$/.test(whole) ? "s?)(?![a-z])" : ")"}` : `(${plain})`;
  });
  return each.length ? each.join("|") : null;
}

function hasLabel(own, { theme, stance, by }) {
  if (theme === "uncoded") return !own.length && !stance && !by;
  const isOfTheme = (name) => !theme || name === theme || (theme === "base" && name !== "noise");
  return !(theme || stance || by) || own.some(([name, held, byPerson]) =>
    isOfTheme(name) && (!stance || held === stance) && (!by || byPerson === (by === "person")));
}

function isWithin(month, { from, to }) {
  if (from === "none") return !month;
  return !(from || to) || Boolean(month && month >= (from ?? "") && month <= (to ?? month));
}

function select(asked) {
  const wanted = facetFields.map((field) => asked[field.name]);
  const byLabels = tables.labels.map((own) => hasLabel(own, asked));
  const byDate = monthOf.map((month) => isWithin(month, asked));
  const byFacets = tables.facets.map((own) => wanted.every((value, place) => !value || own[place].includes(+value)));
  const byVoice = tables.source.map(({ voice }) => asked.voice === "all" || voice === (asked.voice ?? ""));
  const chosen = asked.quote ? [tables.quotes[asked.quote]] : asked.tag && tables.tags[asked.tag];
  const among = (asked.quote || asked.tag) && new Set(Array.isArray(chosen) ? chosen : []);
  const pattern = searched && new RegExp(searched);
  const found = { records: [], of: 0, ofOthers: 0 };
  for (const record of ordered(asked.sort ?? "")) {
    found.of += byVoice[sources[record]];
    const isMatch = byLabels[labels[record]] && byDate[dates[record]] && byFacets[facets[record]] &&
      (!asked.note || notes[record] === +asked.note) && (!among || among.has(record)) &&
      (!pattern || pattern.test(lowered[record]));
    if (isMatch && byVoice[sources[record]]) found.records.push(record);
    else if (isMatch) found.ofOthers += 1;
  }
  return found;
}

// A record with no number of a person is the only one of its writer.
function peopleAmong(records) {
  const regulars = records.map((record) => people[record]).filter(Boolean);
  return records.length - regulars.length + new Set(regulars).size;
}

// Drawing them

function say(name, n, of) {
  return tables.words[name].replace("{n}", number(n)).replace("{of}", number(of));
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children.filter(Boolean));
  return made;
}

function link(text, to) {
  const made = Object.assign(element("a", "", text), { href: "#evidence" });
  made.dataset.filter = new URLSearchParams(to);
  return made;
}

function marked(text) {
  const pieces = [];
  let done = 0;
  for (const found of searched ? text.matchAll(new RegExp(searched, "gi")) : []) {
    const word = found.slice(1).find(Boolean);
    const end = found.index + found[0].length;
    pieces.push(text.slice(done, end - word.length), element("mark", "", word));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

function item(record) {
  const { file, row, voice } = tables.source[sources[record]];
  const chips = tables.labels[labels[record]].map(([theme, stance, byPerson]) => {
    const words = [themeNames.get(theme), stance && stanceNames.get(stance), byPerson && say("by_person")];
    return element("span", `chip ${stance ?? "plain"}`, words.filter(Boolean).join(" · "));
  });
  const values = facetFields.flatMap((field, place) => field.dataset.isSource ? [] :
    tables.facets[facets[record]][place].map((value) => `${field.dataset.name}: ${field.options[value + 1].text}`));
  const facts = [
    likes[record] && element("b", "", say(likes[record] === 1 ? "like" : "likes", likes[record])),
    tables.date[dates[record]],
    link(tables.note[notes[record]], { note: notes[record] }),
    ...values,
    `${file} · ${typeof rows[record] === "number" ? row.replace("{n}", rows[record]) : rows[record]}`,
  ];
  return element(
    "li", "",
    element("p", "words", ...marked(texts[record])),
    element("p", "facts", voice && element("span", "chip plain", say(voice)), ...chips, ...facts.filter(Boolean).map((fact) => element("span", "", fact))),
  );
}

function drawUpTo(count) {
  list.append(...matches.slice(list.children.length, count).map(item));
  more.hidden = list.children.length >= matches.length;
}

function show(query, count = STEP) {
  const asked = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value));
  for (const field of fields) {
    if (field.value !== (asked[field.name] ?? "")) field.value = asked[field.name] ?? "";
    if (field.selectedIndex < 0) field.value = ""; // An address of another report may name what this one lacks.
    if (!field.value) delete asked[field.name];
    field.classList.toggle("set", Boolean(field.value));
    if (field.value && field.closest("details")) field.closest("details").open = true;
  }
  filter = query;
  searched = patternOf(asked.words ?? "");
  const { records, of, ofOthers } = select(asked);
  const writers = peopleAmong(records);
  const summary = [say("count", records.length, of)];
  if (form.dataset.knowsPeople && !asked.voice) summary.push(say(writers === 1 ? "person" : "people", writers));
  if (asked.quote || asked.tag) summary.push(asked.tag ? `#${asked.tag}` : say("quoted"));
  form.elements.shown.value = summary.join(" · ");
  const others = ofOthers && !asked.voice && query && link(say("authors", ofOthers), { ...asked, voice: "all" });
  document.getElementById("others").replaceChildren(others || "");
  form.elements.clear.hidden = !query;
  matches = records;
  list.replaceChildren();
  drawUpTo(count);
}

// Keeping the form, the list and the history in step

function remember(method = "replaceState", address = undefined) {
  history[method]({ filter, count: list.children.length }, "", address);
}

function go(query, method = "pushState") {
  const state = { filter: query, count: STEP };
  try {
    history[method](state, "", `#evidence${query && "?"}${query}`);
  } finally {
    show(query); // Some previews have no history.
  }
}

function follow() {
  const asked = location.hash.match(/^#evidence\?(.*)/)?.[1];
  const query = history.state?.filter ?? asked ?? filter ?? "";
  if (query !== filter) show(query, Math.max(STEP, history.state?.count ?? 0));
  if (asked && !history.state) section.scrollIntoView();
  remember();
}

function queryOf(anchor) {
  if (anchor.dataset.filter !== undefined) return anchor.dataset.filter;
  const quote = anchor.hash.slice(1);
  if (Object.hasOwn(tables.quotes, quote)) return `quote=${quote}&voice=all`;
  return null;
}

let isTyping = false;
form.addEventListener("input", ({ target }) => {
  const asked = new URLSearchParams(fields.filter((field) => field.value).map((field) => [field.name, field.value]));
  const tag = new URLSearchParams(filter).get("tag");
  if (tag) asked.set("tag", tag);
  go(asked.toString(), isTyping && target.name === "words" ? "replaceState" : "pushState");
  isTyping = target.name === "words";
});
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => go(""));
more.addEventListener("click", () => {
  drawUpTo(list.children.length + 4 * STEP);
  remember();
});
document.addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href]");
  const query = anchor && queryOf(anchor);
  isTyping = false;
  if (typeof query === "string") {
    event.preventDefault();
    go(query);
    section.scrollIntoView();
  }
});
addEventListener("popstate", () => {
  isTyping = false;
  follow();
});

// On paper the list would bury the report, so it is printed only by its own button, and then alone.
form.elements.print.addEventListener("click", () => {
  document.body.classList.add("list-only");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("list-only"));

const months = [...new Set(monthOf)].filter(Boolean).sort();
for (const name of months.length ? ["from", "to"] : []) {
  for (let month = new Date(months[0]); month <= new Date(months.at(-1)); month.setUTCMonth(month.getUTCMonth() + 1)) {
    form.elements[name].add(new Option(month.toISOString().slice(0, 7)));
  }
}
tables.note.forEach((title, place) => form.elements.note.add(new Option(title.length > 60 ? `${title.slice(0, 59)}…` : title, place)));
for (const field of form.querySelectorAll("[name=from], [name=to]")) field.parentElement.hidden = !months.length;
for (const anchor of document.querySelectorAll("nav a")) anchor.hidden = !document.getElementById(anchor.hash.slice(1));
form.hidden = false;
follow();

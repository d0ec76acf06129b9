// The list of records. Its whole state is one query string, which the form, the address and the
// history all follow. A record is known by its position in the columns, which listing.py writes.
const STEP = 50;
const LONGEST_OPTION = 60;
const section = document.getElementById("evidence");
const form = document.getElementById("filters");
const list = document.getElementById("records");
const more = document.getElementById("more");

const read = (element) => JSON.parse(element.textContent);
const tables = read(document.getElementById("tables"));
const parts = [...document.querySelectorAll("script.records")].map(read);
const column = (name) => [].concat(...parts.map((part) => part[name]));
const texts = column("text");
const likes = column("likes");
const rows = column("row");
const people = column("person");
// These hold each record's number in the table of the same name.
const dates = column("date");
const notes = column("note");
const labels = column("labels");
const optionSets = column("segmentFields");
const sources = column("source");

const lowered = texts.map(folded);
const monthOf = tables.date.map((date) => (date ?? "").slice(0, 7));
const fields = [...form.elements].filter((field) => field.matches("select, input"));
const segmentFields = fields.filter((field) => /^f\d+$/.test(field.name));
const optionNames = (field) => new Map([...field.options].map((each) => [each.value, each.text]));
const themeNames = optionNames(form.elements.theme);
const stanceNames = optionNames(form.elements.stance);
const subjectNames = form.elements.subject ? optionNames(form.elements.subject) : new Map();
const number = new Intl.NumberFormat("en").format;

let filter = null;
let matches = [];
let searched = null; // The pattern of the words that were asked for.
let isTyping = false;

// Choosing records

// The options of all fields are numbered in one run, and a field's values count from its first.
function optionOf(field, value) {
  return tables.firstOptions[field.name.slice(1)] + Number(value);
}

// Gives each date its place in the order "oldest" or "newest". Records with no date come last.
function placesOfDates(order) {
  const sorted = tables.date.filter(Boolean).sort();
  if (order !== "oldest") sorted.reverse();
  const places = new Map(sorted.map((date, place) => [date, place]));
  return tables.date.map((date) => places.get(date) ?? sorted.length);
}

const orders = {};
function ordered(order) {
  if (!orders[order]) {
    const places = placesOfDates(order);
    const byLikes = (one, other) => likes[other] - likes[one];
    const byDate = (one, other) => places[dates[one]] - places[dates[other]] || byLikes(one, other);
    orders[order] = [...texts.keys()].sort(order ? byDate : byLikes);
  }
  return orders[order];
}

// Case is folded as in store/records/words.py. Going through capitals turns "ß" into "ss", but
// would also turn the dotless "ı" into "i".
function folded(text) {
  const parts = text.toLowerCase().replaceAll("’", "'").split("ı");
  return parts.map((part) => part.toUpperCase().toLowerCase()).join("ı").replaceAll("ς", "σ");
}

// As in `query --text`, a word in double quotes counts only as a whole word, or as its plural.
function patternOfWord(word) {
  const whole = word.match(/^"([^"]+)"$/)?.[1];
  const plain = (whole ?? word).replace(/[\\^$.*+?()[\]{}]/g, "\\$&");
  if (!whole) return `(${plain})`;
  const latin = "a-zà-öø-ɏḀ-ỿ";
  const start = new RegExp(`^[${latin}]`).test(whole) ? `(?:^|[^${latin}])` : "";
  if (new RegExp(`[${latin}]$`).test(whole)) return `${start}(${plain}s?)(?![${latin}])`;
  return `${start}(${plain})`;
}

function patternOf(words) {
  const listed = words.split("|").map((word) => folded(word.trim())).filter(Boolean);
  if (!listed.length) return null;
  return listed.map(patternOfWord).join("|");
}

function isWantedLabel([theme, stance, byPerson, subject], asked) {
  if (asked.theme === "base") {
    if (theme === "noise") return false;
  } else if (asked.theme && asked.theme !== theme) {
    return false;
  }
  if (asked.stance && asked.stance !== stance) return false;
  if (asked.subject && asked.subject !== subject) return false;
  return !asked.by || byPerson === (asked.by === "person");
}

function hasLabel(own, asked) {
  const asksMore = asked.stance || asked.by || asked.subject;
  if (asked.theme === "uncoded") return !own.length && !asksMore;
  if (!asked.theme && !asksMore) return true;
  return own.some((label) => isWantedLabel(label, asked));
}

function isWithin(month, { from, to }) {
  if (from === "none") return !month;
  if (!from && !to) return true;
  return month !== "" && month >= (from ?? "") && month <= (to ?? month);
}

// A filter that the form cannot ask for comes as a list: the steps from one record to the next.
function listedRecords(number) {
  let position = 0;
  return new Set((tables.lists[Number(number)] ?? []).map((step) => (position += step)));
}

// Gives the records of a quote, a list or a hashtag, or null where none is asked for.
function namedRecords(asked) {
  if (asked.only) return listedRecords(asked.only);
  if (asked.quote) return new Set([tables.quotes[asked.quote]]);
  if (!asked.tag) return null;
  return new Set(Object.hasOwn(tables.tags, asked.tag) ? tables.tags[asked.tag] : []);
}

// Each entry of a table is tested once, however many records have it.
function testOf(asked) {
  const chosenFields = segmentFields.filter((field) => asked[field.name]);
  const options = chosenFields.map((field) => optionOf(field, asked[field.name]));
  const bySegments = tables.segmentFields.map((own) => options.every((option) => own.includes(option)));
  const byLabels = tables.labels.map((own) => hasLabel(own, asked));
  const byDate = monthOf.map((month) => isWithin(month, asked));
  const named = namedRecords(asked);
  const pattern = searched && new RegExp(searched);
  return (record) => {
    if (!byLabels[labels[record]] || !byDate[dates[record]]) return false;
    if (!bySegments[optionSets[record]]) return false;
    if (asked.note && notes[record] !== Number(asked.note)) return false;
    if (named && !named.has(record)) return false;
    return !pattern || pattern.test(lowered[record]);
  };
}

// `of` counts all the records of the voice that is asked for, and `ofOthers` the matches of others.
function select(asked) {
  const isMatch = testOf(asked);
  const voice = asked.voice ?? "";
  const byVoice = tables.source.map((source) => voice === "all" || source.voice === voice);
  const found = { records: [], of: 0, ofOthers: 0 };
  for (const record of ordered(asked.sort ?? "")) {
    if (byVoice[sources[record]]) {
      found.of += 1;
      if (isMatch(record)) found.records.push(record);
    } else if (isMatch(record)) {
      found.ofOthers += 1;
    }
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
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function link(text, to) {
  const made = element("a", "", text);
  made.href = "#evidence";
  made.dataset.filter = new URLSearchParams(to);
  return made;
}

// Cuts a text into pieces, with the words that were searched for marked.
function marked(text) {
  if (!searched) return [text];
  const pieces = [];
  let done = 0;
  for (const found of text.matchAll(new RegExp(searched, "gi"))) {
    const word = found.slice(1).find(Boolean);
    const end = found.index + found[0].length;
    pieces.push(text.slice(done, end - word.length), element("mark", "", word));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

function chip([theme, stance, byPerson, subject]) {
  const words = [themeNames.get(theme)];
  if (subject && subjectNames.has(subject)) words.unshift(subjectNames.get(subject));
  if (stance) words.push(stanceNames.get(stance));
  if (byPerson) words.push(say("by_person"));
  return element("span", `chip ${stance ?? "plain"}`, words.join(" · "));
}

// What each option is called in the list, as in "Region: North". A file or a keyword is left out.
const optionTexts = new Map();
for (const field of segmentFields.filter((each) => !each.dataset.isSource)) {
  for (const { value, text } of field.options) {
    if (value) optionTexts.set(optionOf(field, value), `${field.dataset.name}: ${text}`);
  }
}

function factsOf(record) {
  const { file, row } = tables.source[sources[record]];
  const facts = [];
  if (likes[record]) {
    facts.push(element("b", "", say(likes[record] === 1 ? "like" : "likes", likes[record])));
  }
  facts.push(tables.date[dates[record]]);
  facts.push(link(tables.note[notes[record]], { note: notes[record] }));
  facts.push(...tables.segmentFields[optionSets[record]].map((option) => optionTexts.get(option)));
  // A turn in a conversation has its time in place of a row's number.
  const place = typeof rows[record] === "number" ? row.replace("{n}", rows[record]) : rows[record];
  facts.push(`${file} · ${place}`);
  return facts.filter(Boolean).map((fact) => element("span", "", fact));
}

function item(record) {
  const { voice } = tables.source[sources[record]];
  const chips = tables.labels[labels[record]].map(chip);
  if (voice) chips.unshift(element("span", "chip plain", say(voice)));
  const words = element("p", "words", ...marked(texts[record]));
  return element("li", "", words, element("p", "facts", ...chips, ...factsOf(record)));
}

function drawUpTo(count) {
  list.append(...matches.slice(list.children.length, count).map(item));
  more.hidden = list.children.length >= matches.length;
}

// Sets the form to a query, and gives what is asked for.
function fillForm(query) {
  const asked = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value));
  for (const field of fields) {
    const value = asked[field.name] ?? "";
    if (field.value !== value) field.value = value;
    // An address of another report may name what this one lacks.
    if (field.selectedIndex < 0) field.value = "";
    if (!field.value) delete asked[field.name];
    field.classList.toggle("set", Boolean(field.value));
    if (field.value && field.closest("details")) field.closest("details").open = true;
  }
  return asked;
}

function summaryOf(found, asked) {
  const summary = [say("count", found.records.length, found.of)];
  if (form.dataset.knowsPeople && !asked.voice) {
    const writers = peopleAmong(found.records);
    summary.push(say(writers === 1 ? "person" : "people", writers));
  }
  if (asked.tag) summary.push(`#${asked.tag}`);
  else if (asked.only) summary.push(say("only"));
  else if (asked.quote) summary.push(say("quoted"));
  return summary.join(" · ");
}

function show(query, count = STEP) {
  const asked = fillForm(query);
  filter = query;
  searched = patternOf(asked.words ?? "");
  const found = select(asked);
  form.elements.shown.value = summaryOf(found, asked);
  form.elements.clear.hidden = !query;
  const others = document.getElementById("others");
  others.replaceChildren();
  if (query && found.ofOthers && !asked.voice) {
    others.append(link(say("authors", found.ofOthers), { ...asked, voice: "all" }));
  }
  matches = found.records;
  list.replaceChildren();
  drawUpTo(count);
}

// Keeping the form, the list and the history in step

function remember() {
  history.replaceState({ filter, count: list.children.length }, "");
}

function go(query, method = "pushState") {
  const address = query ? `#evidence?${query}` : "#evidence";
  try {
    history[method]({ filter: query, count: STEP }, "", address);
  } finally {
    show(query); // Some previews have no history.
  }
}

// Shows what the history or the address asks for.
function follow() {
  const asked = location.hash.match(/^#evidence\?(.*)/)?.[1];
  const query = history.state?.filter ?? asked ?? filter ?? "";
  if (query !== filter) show(query, Math.max(STEP, history.state?.count ?? 0));
  if (asked && !history.state) section.scrollIntoView();
  remember();
}

// Gives the filter that a link leads to, or null for any other link.
function queryOf(anchor) {
  if (anchor.dataset.filter !== undefined) return anchor.dataset.filter;
  const quote = anchor.hash.slice(1);
  if (Object.hasOwn(tables.quotes, quote)) return `quote=${quote}&voice=all`;
  return null;
}

form.addEventListener("input", ({ target }) => {
  const chosen = fields.filter((field) => field.value);
  const asked = new URLSearchParams(chosen.map((field) => [field.name, field.value]));
  for (const name of ["tag", "only"]) {
    const kept = new URLSearchParams(filter).get(name);
    if (kept) asked.set(name, kept);
  }
  // All the letters of one search are one step in the history.
  const isOfWords = target.name === "words";
  go(asked.toString(), isTyping && isOfWords ? "replaceState" : "pushState");
  isTyping = isOfWords;
});
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => go(""));
more.addEventListener("click", () => {
  drawUpTo(list.children.length + 4 * STEP);
  remember();
});
document.addEventListener("click", (event) => {
  isTyping = false;
  const anchor = event.target.closest("a[href]");
  const query = anchor ? queryOf(anchor) : null;
  if (query === null) return;
  event.preventDefault();
  go(query);
  section.scrollIntoView();
});
addEventListener("popstate", () => {
  isTyping = false;
  follow();
});

// On paper the list would bury the report, so it is printed only by its own button, and alone.
form.elements.print.addEventListener("click", () => {
  document.body.classList.add("list-only");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("list-only"));

// Starting

// Offers every month from the first record's to the last one's.
function offerMonths(field) {
  const months = monthOf.filter(Boolean).sort();
  field.parentElement.hidden = !months.length;
  if (!months.length) return;
  const month = new Date(months[0]);
  while (month <= new Date(months.at(-1))) {
    field.add(new Option(month.toISOString().slice(0, 7)));
    month.setUTCMonth(month.getUTCMonth() + 1);
  }
}

offerMonths(form.elements.from);
offerMonths(form.elements.to);
tables.note.forEach((title, place) => {
  const text = title.length > LONGEST_OPTION ? `${title.slice(0, LONGEST_OPTION - 1)}…` : title;
  form.elements.note.add(new Option(text, place));
});
// A user's template may have emptied a section.
for (const anchor of document.querySelectorAll("nav a")) {
  anchor.hidden = !document.getElementById(anchor.hash.slice(1));
}
form.hidden = false;
follow();

// Drawing the list, its count and the filters that are set.
const STEP = 50;
const chosen = element("p", "");
chosen.id = "chosen";
form.append(chosen);

// What the list shows: the query, its searches, and all its records, drawn or not.
const shown = { filter: null, searches: [], records: [] };

function say(name, n, of) {
  return tables.words[name].replace("{n}", number(n)).replace("{of}", number(of));
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function addressOf(query) {
  return query ? `#evidence?${query}` : "#evidence";
}

function link(text, to) {
  const made = element("a", "", text);
  made.dataset.filter = new URLSearchParams(to);
  made.href = addressOf(made.dataset.filter);
  return made;
}

function marked(text) {
  const pieces = piecesOf(text, shown.searches);
  return pieces.map((piece) => (piece.isFound ? element("mark", "", piece.text) : piece.text));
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
  while (list.children.length > count) list.lastChild.remove();
  list.append(...shown.records.slice(list.children.length, count).map(item));
  more.hidden = list.children.length >= shown.records.length;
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
  }
  return asked;
}

function summaryOf(found, asked) {
  const summary = [say("count", found.records.length, found.of)];
  if (form.dataset.knowsPeople && !voiceOf(asked)) {
    const writers = peopleAmong(found.records);
    summary.push(say(writers === 1 ? "person" : "people", writers));
  }
  if (asked.tag) summary.push(`#${asked.tag}`);
  else if (asked.only || asked.except) summary.push(say("only"));
  else if (asked.quote) summary.push(say("quoted"));
  return summary.join(" · ");
}

// Names one filter, with a link to the list without it.
function filterChip(name, text, asked) {
  const without = link("×", Object.entries(asked).filter(([each]) => each !== name));
  without.title = say("remove");
  return element("span", "", text, without);
}

// The fields may be folded away, and are not printed, so those that are set are named in words.
function filterChips(asked) {
  const chips = fields.filter((field) => field.value).map((field) => {
    const name = field.labels[0].firstChild.textContent.trim();
    const value = field.selectedOptions?.[0].text ?? field.value;
    return filterChip(field.name, `${name}: ${value}`, asked);
  });
  if (asked.text) {
    const words = asked.text.replaceAll('"', "").replaceAll("\n", " / ");
    chips.unshift(filterChip("text", `${say("mentions")}: ${words}`, asked));
  }
  return chips;
}

function show(query, count = STEP) {
  const asked = fillForm(query);
  shown.filter = query;
  shown.searches = searchesOf(asked);
  const found = select(asked, shown.searches);
  shown.records = found.records;
  chosen.replaceChildren(...filterChips(asked));
  form.elements.shown.value = summaryOf(found, asked);
  form.elements.clear.hidden = !query;
  const others = document.getElementById("others");
  others.replaceChildren();
  if (query && found.ofOthers && !asked.voice) {
    others.append(link(say("authors", found.ofOthers), { ...asked, voice: "all" }));
  }
  list.replaceChildren();
  drawUpTo(count);
}

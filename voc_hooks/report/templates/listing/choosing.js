// Choosing and ordering the records that a filter asks for.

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

// Gives the test for "the rest" of a chart. With `note.3.7`, a record is of any note but those two.
function testOfTheRest(except) {
  const [name, ...values] = except.split(".");
  if (name === "note") return (record) => !values.includes(String(notes[record]));
  const field = segmentFields.find((each) => each.name === name);
  if (!field) return () => false;
  const others = [...field.options].filter(({ value }) => value && !values.includes(value));
  const options = new Set(others.map(({ value }) => optionOf(field, value)));
  const bySegments = tables.segmentFields.map((own) => own.some((option) => options.has(option)));
  return (record) => bySegments[optionSets[record]];
}

// Each entry of a table is tested once, however many records have it.
function testOf(asked, searches) {
  const chosenFields = segmentFields.filter((field) => asked[field.name]);
  const options = chosenFields.map((field) => optionOf(field, asked[field.name]));
  const bySegments = tables.segmentFields.map((own) => options.every((option) => own.includes(option)));
  const byLabels = tables.labels.map((own) => hasLabel(own, asked));
  const byDate = monthOf.map((month) => isWithin(month, asked));
  const named = namedRecords(asked);
  const isOfTheRest = asked.except && testOfTheRest(asked.except);
  return (record) => {
    if (!byLabels[labels[record]] || !byDate[dates[record]]) return false;
    if (!bySegments[optionSets[record]]) return false;
    if (asked.note && notes[record] !== Number(asked.note)) return false;
    if (named && !named.has(record)) return false;
    if (isOfTheRest && !isOfTheRest(record)) return false;
    return searches.every((search) => finds(search, record));
  };
}

// A quote may be an author's. Its voice is not put into the form, where later filters would keep it.
function voiceOf(asked) {
  const quoted = tables.source[sources[tables.quotes[asked.quote]]];
  return quoted?.voice ?? asked.voice ?? "";
}

// `of` counts all the records of the voice that is asked for, and `ofOthers` the matches of others.
function select(asked, searches) {
  const isMatch = testOf(asked, searches);
  const voice = voiceOf(asked);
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

// Finding words in the records' texts, and marking them.
//
// A search has a way to `fold` a text, the `texts` of all records so folded, and `choices`. Each
// choice is a list of patterns. A record is found if it holds all the patterns of any one choice.
const LATIN = "a-zà-öø-ɏḀ-ỿ";

// Folds as store/records/words.py does. Going through capitals turns "ß" into "ss", but would
// also turn the dotless "ı" into "i".
function foldedAsCounted(text) {
  const parts = text.toLowerCase().replaceAll("’", "'").split("ı");
  return parts.map((part) => part.toUpperCase().toLowerCase()).join("ı").replaceAll("ς", "σ");
}

// Unicode's NFKC makes full-width and half-width forms alike. It leaves out only what a keyboard
// types for the quotation marks and the full stop.
const PLAIN_MARKS = { "‘": "'", "“": '"', "”": '"', "。": "." };
function foldedAsTyped(text) {
  const normal = text.normalize("NFKC").replace(/[‘“”。]/g, (mark) => PLAIN_MARKS[mark]);
  return foldedAsCounted(normal);
}

const textsAsTyped = texts.map(foldedAsTyped);
let textsAsCounted = null; // Few links need them.

// As in `query --text`, a word in double quotes counts only as a whole word, or as its plural.
function patternOf(word) {
  const whole = word.match(/^"([^"]+)"$/)?.[1];
  const plain = (whole ?? word).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (!whole) return new RegExp(`(${plain})`);
  const start = new RegExp(`^[${LATIN}]`).test(whole) ? `(?:^|[^${LATIN}])` : "";
  if (new RegExp(`[${LATIN}]$`).test(whole)) return new RegExp(`${start}(${plain}s?)(?![${LATIN}])`);
  return new RegExp(`${start}(${plain})`);
}

// A space means "and" and a bar means "or". A quotation mark that is not closed yet is left out.
function typedSearch(words) {
  const choices = foldedAsTyped(words)
    .split("|")
    .map((choice) => choice.match(/"[^"]+"|[^\s"]+/g))
    .filter(Boolean)
    .map((own) => own.map(patternOf));
  return { fold: foldedAsTyped, texts: textsAsTyped, choices };
}

// A figure's link must find just what was counted, so its words follow the rules of `query --text`.
function countedSearch(lines) {
  textsAsCounted ??= texts.map((text, record) => foldedAsCounted(tables.countedTexts[record] ?? text));
  const choices = lines.split("\n").map((line) => [patternOf(foldedAsCounted(line))]);
  return { fold: foldedAsCounted, texts: textsAsCounted, choices };
}

function searchesOf(asked) {
  const searches = [];
  if (asked.words) searches.push(typedSearch(asked.words));
  if (asked.text) searches.push(countedSearch(asked.text));
  return searches.filter((search) => search.choices.length);
}

function finds(search, record) {
  const text = search.texts[record];
  return search.choices.some((patterns) => patterns.every((pattern) => pattern.test(text)));
}

// Gives the places of the letters that a search finds. Folding changes a text's length, as "…"
// becomes "...", so each folded character remembers the letter that it came from.
function foundLetters(search, letters) {
  const folded = letters.map(search.fold);
  const origins = folded.flatMap((letter, place) => Array(letter.length).fill(place));
  const text = folded.join("");
  const places = [];
  for (const pattern of search.choices.flat()) {
    for (const found of text.matchAll(new RegExp(pattern, "g"))) {
      const end = found.index + found[0].length;
      places.push(...origins.slice(end - found[1].length, end));
    }
  }
  return places;
}

// Cuts a text into pieces, each of which was either found or not.
function piecesOf(text, searches) {
  if (!searches.length) return [{ text, isFound: false }];
  const letters = text.match(/.\p{Grapheme_Extend}*/gsu) ?? [];
  const found = new Set(searches.flatMap((search) => foundLetters(search, letters)));
  const pieces = [];
  letters.forEach((letter, place) => {
    const isFound = found.has(place);
    if (pieces.at(-1)?.isFound === isFound) pieces.at(-1).text += letter;
    else pieces.push({ text: letter, isFound });
  });
  return pieces;
}

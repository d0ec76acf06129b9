// The page's records and the form that filters them. html.py joins this folder into one script.
// A record is known by its position in the columns, which listing.py writes.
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

const monthOf = tables.date.map((date) => (date ?? "").slice(0, 7));
const fields = [...form.elements].filter((field) => field.matches("select, input"));
const segmentFields = fields.filter((field) => /^f\d+$/.test(field.name));
const optionNames = (field) => new Map([...field.options].map((each) => [each.value, each.text]));
const themeNames = optionNames(form.elements.theme);
const stanceNames = optionNames(form.elements.stance);
const subjectNames = form.elements.subject ? optionNames(form.elements.subject) : new Map();
const number = new Intl.NumberFormat("en").format;

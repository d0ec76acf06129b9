// Readying the form, the menu and the report's links, and showing the first list.
const LONGEST_OPTION = 60;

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

// Puts a link's filter into its address, so that it holds in a new tab or when it is copied.
function completeLink(anchor) {
  const quote = anchor.getAttribute("href").slice(1);
  if (Object.hasOwn(tables.quotes, quote)) anchor.dataset.filter = `quote=${quote}`;
  if (anchor.dataset.filter !== undefined) anchor.href = addressOf(anchor.dataset.filter);
}

// The menu takes as many lines as it needs, and a link must not scroll its target behind them.
function makeRoomFor(menu) {
  const makeRoom = () => {
    document.documentElement.style.scrollPaddingTop = `${menu.offsetHeight}px`;
  };
  makeRoom();
  addEventListener("resize", makeRoom);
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
document.querySelectorAll("a[href^='#']").forEach(completeLink);
document.querySelectorAll("body > nav").forEach(makeRoomFor);
foldFields(true);
form.hidden = false;
follow();

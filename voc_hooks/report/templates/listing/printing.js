// Printing. On paper the list would bury the report, so either is printed alone, and whole.
let isListAskedFor = false;
let restoreScreen = null;

// A reader who has only scrolled past the end of the report still means the report.
function isListInUse() {
  const wasOpened = Boolean(shown.filter) || location.hash.startsWith("#evidence");
  const box = section.getBoundingClientRect();
  return wasOpened && box.top < innerHeight / 2 && box.bottom > innerHeight / 2;
}

// Each of these two readies the page, and gives the function that undoes it.
function readyList() {
  const onScreen = list.children.length;
  const scrolled = scrollY;
  const note = element("p", "caution paper");
  const all = shown.records.length;
  if (all > tables.mostPrinted) {
    const printed = say("printed", tables.mostPrinted, all);
    note.append(printed, say("not_printed", all - tables.mostPrinted));
  }
  list.before(note);
  drawUpTo(tables.mostPrinted);
  document.body.classList.add("list-only");
  return () => {
    document.body.classList.remove("list-only");
    note.remove();
    drawUpTo(onScreen);
    scrollTo(scrollX, scrolled);
  };
}

function readyReport() {
  const folded = [...document.querySelectorAll("details:not([open])")];
  for (const part of folded) part.open = true;
  return () => {
    for (const part of folded) part.open = false;
  };
}

addEventListener("beforeprint", () => {
  if (restoreScreen) return;
  restoreScreen = isListAskedFor || isListInUse() ? readyList() : readyReport();
});
addEventListener("afterprint", () => {
  restoreScreen?.();
  restoreScreen = null;
  isListAskedFor = false;
});
form.elements.print.addEventListener("click", () => {
  isListAskedFor = true;
  print();
});

// The list's whole state is one query string, which the form, the address and the history follow.
let isTyping = false;

function remember() {
  const state = { filter: shown.filter, count: list.children.length };
  // The menu's link to the list has no filter, but an address that is copied needs it.
  const address = location.hash === "#evidence" ? addressOf(shown.filter) : location.href;
  history.replaceState(state, "", address);
}

function go(query, method = "pushState") {
  try {
    history[method]({ filter: query, count: STEP }, "", addressOf(query));
  } finally {
    show(query); // Some previews have no history.
  }
}

// Shows what the history or the address asks for.
function follow() {
  const asked = location.hash.match(/^#evidence\?(.*)/)?.[1];
  const query = history.state?.filter ?? asked ?? shown.filter ?? "";
  if (query !== shown.filter) show(query, Math.max(STEP, history.state?.count ?? 0));
  if (asked !== undefined && !history.state) section.scrollIntoView();
  remember();
}

// Only a phone's styles hide the fields of a folded form.
function foldFields(isFolded) {
  form.classList.toggle("folded", isFolded);
  form.elements.unfold?.setAttribute("aria-expanded", !isFolded);
}

form.addEventListener("input", ({ target }) => {
  const set = fields.filter((field) => field.value);
  const asked = new URLSearchParams(set.map((field) => [field.name, field.value]));
  for (const name of ["tag", "only", "except", "text"]) {
    const kept = new URLSearchParams(shown.filter).get(name);
    if (kept) asked.set(name, kept);
  }
  // All the letters of one search are one step in the history.
  const isOfWords = target.name === "words";
  go(asked.toString(), isTyping && isOfWords ? "replaceState" : "pushState");
  isTyping = isOfWords;
});
form.addEventListener("submit", (event) => event.preventDefault());
form.elements.clear.addEventListener("click", () => go(""));
// A user's copy of an earlier template has no such button.
form.elements.unfold?.addEventListener("click", () => foldFields(!form.matches(".folded")));
more.addEventListener("click", () => {
  drawUpTo(list.children.length + 4 * STEP);
  remember();
});
document.addEventListener("click", (event) => {
  isTyping = false;
  // With one of these keys, the browser opens the link in another tab or window.
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const query = event.target.closest("a[href]")?.dataset.filter;
  if (query === undefined) return;
  event.preventDefault();
  foldFields(true);
  go(query);
  section.scrollIntoView();
});
addEventListener("popstate", () => {
  isTyping = false;
  follow();
});

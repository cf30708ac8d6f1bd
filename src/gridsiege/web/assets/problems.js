// Searching the problems, and one problem's page.
const problemView = byId("problem-view");
const folded = (text) => text.normalize("NFC").toLowerCase().replace(/[\s_-]/g, "");

// Every word must be in one of a problem's names, in any order.
function search() {
  const words = byId("search").value.split(/\s+/).map(folded);
  for (const list of document.querySelectorAll(".problem-list")) {
    const items = [...list.querySelectorAll("li")];
    for (const item of items) item.hidden = !words.every((word) => folded(item.dataset.names).includes(word));
    list.hidden = items.every((item) => item.hidden);
  }
  byId("no-match").hidden = Boolean(document.querySelector(".problem-list:not([hidden])"));
  keep("search", byId("search").value);
}

byId("search").value = recall("search") ?? "";
byId("search").oninput = search;
byId("search").onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) document.querySelector(".problem-list li:not([hidden]) a")?.click();
};
search();

problemView.onclick = ({ target }) => {
  const problem = target.closest("button")?.closest("[data-problem]")?.dataset.problem;
  if (!problem) return;
  action(async () => {
    if (target.value) await loadStarter(problem, target.value);
    else chooseProblem(problem);
    location.hash = "#check";
  })();
};

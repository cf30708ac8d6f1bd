// Which view the address names. Each keeps its place, so that Back returns to where the user was.
const places = new Map();
let shownHash = null;

// The view, its tab, and where to ask for its content if the page lacks it.
function routeOf(hash) {
  const [, problem] = hash.match(/^#problems\/([\w-]+)$/) ?? [];
  const [, program] = hash.match(/^#section-(\d+)$/) ?? [];
  if (problem) return { view: problemView, tab: "#problems", path: `/problems/${problem}`, place: problemView };
  if (program && grader.job) {
    const view = byId("program-view");
    return { view, tab: "#class", path: `/jobs/${grader.job}/programs/${program}`, place: view.querySelector(".card") };
  }
  const tab = ["#problems", "#class"].includes(hash) ? hash : "#check";
  return { view: byId(`${tab.slice(1)}-view`), tab };
}

async function showView() {
  const { hash } = location;
  const { view, tab, path, place } = routeOf(hash);
  if (shownHash !== null) places.set(shownHash, { top: scrollY, focus: document.activeElement });
  shownHash = hash;
  for (const one of document.querySelectorAll(".view")) one.hidden = one !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  if (path) {
    place.replaceChildren();
    const { html } = await ask(path);
    if (hash !== shownHash) return;
    scrollTo(0, 0);
    fill(place, html);
    view.querySelector("a").focus({ preventScroll: true });
  } else {
    const { top = 0, focus } = places.get(hash) ?? {};
    startPlayers(view);
    scrollTo(0, top);
    if (view.contains(focus)) focus.focus({ preventScroll: true });
  }
}

byId("language").onclick = action(async ({ target }) => {
  await ask("/language", { form: formOf({ language: target.value }) });
  location.reload();
});

history.scrollRestoration = "manual";
addEventListener("hashchange", action(showView));
action(showView)();

// What a page does beside its replays: the theme, copying, marked lines, and the section that is open.
const THEME_KEY = "gridsiege-theme";
const COPIED_MILLISECONDS = 2000;

// A browser may refuse storage; the theme then lasts as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const root = document.documentElement.dataset;
const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
root.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? systemTheme;
document.getElementById("theme").onclick = () => {
  root.theme = root.theme === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, root.theme));
};

for (const button of document.querySelectorAll(".copy")) {
  const [label, text] = [button.textContent, button.closest(".listing").querySelector("pre")];
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text.dataset.copied || `${text.textContent}\n`);
    } catch {
      return getSelection().selectAllChildren(text); // no clipboard, as over plain HTTP
    }
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), COPIED_MILLISECONDS);
  };
}

// A long source opens at its likeliest line. That takes a size, which it lacks while it is folded away.
for (const code of document.querySelectorAll(".code")) {
  const [text, buttons] = [code.querySelector("pre"), code.querySelectorAll("button")];
  for (const button of buttons) {
    button.onclick = () => {
      const line = text.firstChild.children[button.dataset.line - 1];
      if (line) text.scrollTop = line.offsetTop - text.clientHeight / 2;
    };
  }
  const watcher = new ResizeObserver(() => {
    if (!text.clientHeight) return;
    buttons[0]?.onclick();
    watcher.disconnect();
  });
  watcher.observe(text);
}

// The address names the open section, so that a reload or a shared link finds it again.
function openSection(hash) {
  const section = document.getElementById(hash.slice(1));
  if (section?.matches(".section")) section.open = true;
  section?.scrollIntoView();
}

for (const link of document.querySelectorAll("a[href^='#']")) link.onclick = () => openSection(link.hash);
for (const section of document.querySelectorAll(".section")) {
  section.querySelector("summary").onclick = () => {
    if (!section.open) history.replaceState(null, "", `#${section.id}`);
    else if (location.hash === `#${section.id}`) history.replaceState(null, "", location.href.split("#")[0]);
  };
}
addEventListener("hashchange", () => openSection(location.hash));
openSection(location.hash);

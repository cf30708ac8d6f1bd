// The button that switches between light and dark.
const THEME_KEY = "gridsiege-theme";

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

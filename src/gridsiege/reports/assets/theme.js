// The button that switches between light and dark.
const THEME_KEY = "gridsiege-theme";

const root = document.documentElement.dataset;
const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
root.theme = withStorage("localStorage", (storage) => storage.getItem(THEME_KEY)) ?? systemTheme;
document.getElementById("theme").onclick = () => {
  root.theme = root.theme === "dark" ? "light" : "dark";
  withStorage("localStorage", (storage) => storage.setItem(THEME_KEY, root.theme));
};

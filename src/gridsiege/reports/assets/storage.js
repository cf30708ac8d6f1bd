// A browser may refuse its storage. This then gives null, and nothing outlasts the page.
function withStorage(name, use) {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
}

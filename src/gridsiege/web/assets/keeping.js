// What outlasts a reload. Each tab has its own; a browser that refuses storage keeps nothing.
function recall(key, store = "sessionStorage") {
  try {
    return JSON.parse(window[store].getItem(`gridsiege-${key}`));
  } catch {
    return null;
  }
}

// Whether it was kept.
function keep(key, value, store = "sessionStorage") {
  try {
    window[store].setItem(`gridsiege-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// What outlasts a reload. Each tab has its own.
function recall(key, store = "sessionStorage") {
  return withStorage(store, (storage) => JSON.parse(storage.getItem(`gridsiege-${key}`)));
}

// Whether it was kept.
function keep(key, value, store = "sessionStorage") {
  const write = (storage) => {
    storage.setItem(`gridsiege-${key}`, JSON.stringify(value));
    return true;
  };
  return withStorage(store, write) ?? false;
}

// What blocks do on a page: copying, marked lines and replays.
const COPIED_MILLISECONDS = 2000;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".copy");
  if (!button) return;
  const { dataset } = button;
  const shown = button.closest(".listing").querySelector("pre");
  try {
    await navigator.clipboard.writeText(dataset.copied ? JSON.parse(dataset.copied) : `${shown.textContent}\n`);
  } catch {
    // No clipboard, as over plain HTTP: show what would be copied, selected.
    if (dataset.copied) shown.textContent = JSON.parse(dataset.copied);
    return getSelection().selectAllChildren(shown);
  }
  dataset.label ??= button.textContent;
  button.textContent = dataset.done;
  setTimeout(() => (button.textContent = dataset.label), COPIED_MILLISECONDS);
});

// A long source opens at its likeliest line. That takes a size, which it lacks while it is folded away.
function startCode(code) {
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

function startBlocks(within) {
  within.querySelectorAll(".code").forEach(startCode);
  startPlayers(within);
}

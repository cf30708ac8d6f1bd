// The controls of each replay.
const STEP_MILLISECONDS = 1100;
const LONG_RUN = 150;
const LEAST_BOARD_PIXELS = 150;
const ZOOMED_PIXELS = 26;
const MOST_MEASURED = 8; // captions or steps that are laid out to find the tallest
const builtPlayers = new WeakMap(); // by figure, since a page may take one away and put it back
const watchedFigures = new Set();
let players = [];
let lastUsed = null;

function drawLegend(figure, story) {
  const add = (name, drawings) => {
    const entry = figure.querySelector(".legend").appendChild(document.createElement("span"));
    for (const draw of drawings) {
      const icon = entry.appendChild(document.createElementNS(figure.querySelector("svg").namespaceURI, "svg"));
      icon.setAttribute("viewBox", "-24 -24 48 48");
      draw(icon);
    }
    entry.append(name);
  };
  const drawing = (tile) => (icon) => {
    if (tile[3] === "fell") icon.setAttribute("viewBox", "-12 -30 24 24");
    drawGround(icon, story, tile);
    drawPieces(icon, story, tile);
  };
  for (const [name, tiles] of story.legend) add(name, tiles.map((tile) => drawing(story.tiles[tile])));
  if (story.parting) add(story.words.parting, [MARKS.parting]);
}

// The page holds only what changes from step to step. This gives each side's tiles at any step.
function tileReader(story) {
  let reached = Infinity;
  let sides;
  return (step) => {
    if (step < reached) [reached, sides] = [-1, story.steps[0].frames.map(() => new Map())];
    while (reached < step) {
      story.steps[++reached].frames.forEach((frame, side) => {
        for (const [tile, cells] of Object.entries(frame.changed ?? {})) {
          for (let index = 0; index < cells.length; index += 2) {
            const key = `${cells[index]},${cells[index + 1]}`;
            if (tile === "0") sides[side].delete(key);
            else sides[side].set(key, tile);
          }
        }
      });
    }
    return sides;
  };
}

// Of each layout, the step with the most lines of text, and the one with the most text, which may wrap.
function tallestSteps(story) {
  const found = [(lines) => lines.length, (lines) => lines.join("").length].flatMap((measure) => {
    const tallest = new Map();
    const size = (index) => measure(story.steps[index]?.frames[0].lines ?? []);
    story.steps.forEach(({ layout }, index) => (tallest.has(layout) && size(index) <= size(tallest.get(layout))) || tallest.set(layout, index));
    return [...tallest.values()].slice(0, MOST_MEASURED);
  });
  return [...new Set(found)].sort((a, b) => a - b);
}

// Keeps a replay's step across a reload of its tab.
function stepKeeper(figure, storyText) {
  let digest = 0;
  for (let index = 0; index < storyText.length; index++) digest = (Math.imul(digest, 31) + storyText.charCodeAt(index)) | 0;
  // Two sections of a class's page may hold the same story.
  const key = ["gridsiege-step", location.pathname, figure.closest(".section")?.id, storyText.length, digest].join(" ");
  const kept = Number.parseInt(withStorage("sessionStorage", (storage) => storage.getItem(key)), 10);
  const keep = (step) => withStorage("sessionStorage", (storage) => storage.setItem(key, step));
  return { kept: Number.isNaN(kept) ? null : kept, keep };
}

// The height that a player may take. One near the top of the page leaves room for what is above it.
function roomFor(figure) {
  let top = figure.getBoundingClientRect().top;
  for (let outer = figure.parentElement; outer; outer = outer.parentElement) top += outer.scrollTop;
  // A page with a bar that stays in view gives that bar's height as its scroll padding.
  const bar = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  return innerHeight - Math.max(bar, top < innerHeight / 4 ? top : 0);
}

function createPlayer(figure) {
  const storyText = figure.querySelector("script").textContent;
  const story = JSON.parse(storyText);
  const { kept, keep } = stepKeeper(figure, storyText);
  const part = (selector) => figure.querySelector(selector);
  const last = story.steps.length - 1;
  const tilesAt = tileReader(story);
  for (const axis of story.layouts.flat()) {
    axis.place = new Map(axis.numbers.map((number, place) => [number, place]));
    axis.off = new Set(axis.off);
  }
  let step = 0;
  let timer = null;
  let isZoomed = false;
  let pinned = null; // the places of a cell that was clicked, to look at instead of the step's focus
  let view = null;
  let fittedWidth = 0;

  // A part of the board stays where it is for as long as the step's focus lies within it.
  function viewOf(layout, focus) {
    const side = Math.max(...layout.map((axis) => axis.numbers.length));
    const fitting = Math.max(7, Math.min(20, Math.floor(part(".side").clientWidth / ZOOMED_PIXELS)));
    const canZoom = side > fitting + 2;
    part(".zoom").hidden = !canZoom;
    part(".zoom").textContent = isZoomed ? story.words.zoomOut : story.words.zoomIn;
    part(".cropped").hidden = !(canZoom && isZoomed);
    figure.classList.toggle("zoomable", canZoom);
    return layout.map(({ numbers, place }, n) => {
      const count = canZoom && isZoomed ? Math.min(numbers.length, fitting) : numbers.length;
      const middle = pinned?.[n] ?? place.get(focus?.[n]) ?? 0;
      const [first, shown] = view?.[n] ?? [];
      const stays = !pinned && shown === count && middle >= first && middle < first + count;
      return [Math.max(0, Math.min(stays ? first : middle - (count >> 1), numbers.length - count)), count];
    });
  }

  function lookAt(event) {
    if (part(".zoom").hidden) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
    pinned = [y, x].map((at, n) => view[n][0] + Math.floor(at / CELL));
    isZoomed = true;
    show(step);
  }

  function show(wanted) {
    step = Math.max(0, Math.min(last, wanted));
    const isParting = story.parting?.step === step;
    const { layout, focus, frames } = story.steps[step];
    view = viewOf(story.layouts[layout], focus);
    figure.classList.toggle("at-parting", isParting);
    figure.querySelectorAll(".side").forEach((side, index) => {
      const [frame, board] = [frames[index], side.querySelector(".board")];
      board.toggleAttribute("hidden", !view[0][1]);
      drawBoard(board, story, story.layouts[layout], view, frame, tilesAt(step)[index], isParting ? story.parting.cells : []);
      side.querySelector(".lines").hidden = !frame.lines;
      side.querySelector(".lines").textContent = frame.lines?.join("\n") ?? "";
      side.querySelector(".caption").textContent = frame.caption;
      side.querySelector(".score").textContent = frame.score ?? "";
      side.querySelector(".score").parentNode.style.visibility = frame.score === null ? "hidden" : "";
    });
    part("input").value = step;
    part("output").textContent = `${step + 1} / ${last + 1}`;
    // Not `disabled`: a disabled button that has the focus swallows the keys.
    part(".previous").setAttribute("aria-disabled", step === 0);
    part(".next").setAttribute("aria-disabled", step === last);
  }

  // Keeps the boards and the controls in view together, and the controls still from step to step.
  function fit() {
    if (!figure.checkVisibility()) return;
    const box = (element) => element.getBoundingClientRect();
    const [current, currentView, sides, caption, board] = [step, view, part(".sides"), part(".caption"), part(".board")];
    fittedWidth = figure.clientWidth;
    // While it is measured the player must not shrink, or a page that is scrolled to its end would jump.
    figure.style.minHeight = `${box(figure).height}px`;
    const frames = story.steps.flatMap((one) => one.frames);
    const captions = [...new Set(frames.map((frame) => frame.caption))].sort((a, b) => b.length - a.length);
    figure.style.setProperty("--caption", "0");
    const heights = captions.slice(0, MOST_MEASURED).map((text) => ((caption.textContent = text), caption.offsetHeight));
    figure.style.setProperty("--caption", `${Math.max(...heights)}px`);
    const tallest = tallestSteps(story);
    const most = (measure) => Math.max(...tallest.map((index) => (show(index), measure())));
    sides.style.minHeight = "";
    figure.style.removeProperty("--board");
    const rest = most(() => (box(board).height ? box(part(".controls")).bottom - box(figure).top - box(board).height : 0));
    figure.style.setProperty("--board", `${Math.max(LEAST_BOARD_PIXELS, roomFor(figure) - rest - 12)}px`);
    sides.style.minHeight = `${most(() => box(sides).height)}px`;
    view = currentView;
    show(current);
    figure.style.minHeight = "";
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    part(".play").textContent = story.words.play;
  }

  function toggle() {
    if (timer) return pause();
    if (step === last) go(0);
    part(".play").textContent = story.words.pause;
    timer = setInterval(() => {
      if (!figure.checkVisibility()) return pause(); // it was taken off the page, or folded away
      show(step + 1);
      keep(step);
      if (step === last || step === story.parting?.step) pause();
    }, last > LONG_RUN ? STEP_MILLISECONDS / 3 : STEP_MILLISECONDS);
  }

  function go(wanted) {
    pause();
    show(wanted);
    keep(step);
  }

  const keys = {
    ArrowLeft: () => go(step - 1),
    ArrowRight: () => go(step + 1),
    " ": toggle,
  };
  const player = { figure, keys: last ? keys : {}, fit, pause, isFitted: () => figure.clientWidth === fittedWidth };
  part(".previous").onclick = keys.ArrowLeft;
  part(".next").onclick = keys.ArrowRight;
  part(".play").onclick = toggle;
  part("input").oninput = (event) => go(Number(event.target.value));
  if (story.parting) part(".to-parting").onclick = () => go(story.parting.step);
  figure.addEventListener("focusin", () => (lastUsed = player));
  for (const board of figure.querySelectorAll(".board")) board.onclick = lookAt;
  part(".zoom").onclick = () => {
    [isZoomed, pinned] = [!isZoomed, null];
    show(step);
  };
  figure.classList.toggle("with-lines", story.steps.some(({ frames }) => frames.length === 1 && frames[0].lines));
  // The counter keeps its width, so that the slider does not shift under a thumb.
  part("output").style.minWidth = `${2 * String(last + 1).length + 2}ch`;
  drawLegend(figure, story);
  pause();
  show(kept ?? story.parting?.step ?? story.opening);
  fit();
  return player;
}

function isInView({ figure }) {
  const { top, bottom } = figure.getBoundingClientRect();
  return figure.checkVisibility() && bottom > 0 && top < innerHeight;
}

// A field keeps all its keys, and the space bar presses a button. A player takes what is left.
function playerFor({ target, key, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey }) {
  if (defaultPrevented || altKey || ctrlKey || metaKey || shiftKey) return null;
  if (key === " " && target.closest("button, summary")) return null;
  const holder = players.find(({ figure }) => figure.contains(target));
  if (holder) return holder;
  if (target.isContentEditable || target.closest("input, textarea, select, dialog, pre")) return null;
  return [lastUsed, ...players].find((one) => one && isInView(one));
}

document.addEventListener("keydown", (event) => {
  const action = playerFor(event)?.keys[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

// A column may change its width, or come into view, while the window stays as it is.
const playerWidths = new ResizeObserver(() => {
  requestAnimationFrame(() => {
    startPlayers(document);
    for (const player of players) if (!player.isFitted()) player.fit();
  });
});

function dropRemovedPlayers() {
  for (const figure of watchedFigures) {
    if (figure.isConnected) continue;
    builtPlayers.get(figure)?.pause();
    playerWidths.unobserve(figure);
    watchedFigures.delete(figure);
  }
  players = players.filter(({ figure }) => figure.isConnected);
}

// A player is built when it is first shown, so a class of hundreds opens at once.
// A page that adds replays later calls this again.
function startPlayers(within) {
  dropRemovedPlayers();
  for (const figure of within.querySelectorAll(".player")) {
    if (!watchedFigures.has(figure)) playerWidths.observe(figure);
    watchedFigures.add(figure);
    if (!figure.checkVisibility() || players.some((one) => one.figure === figure)) continue;
    if (!builtPlayers.has(figure)) builtPlayers.set(figure, createPlayer(figure));
    players.push(builtPlayers.get(figure));
  }
}

document.addEventListener("toggle", (event) => startPlayers(event.target), true);
addEventListener("resize", () => players.forEach((player) => player.fit()));

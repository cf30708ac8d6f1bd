// The controls of each replay.
const STEP_MILLISECONDS = 1100;
const LONG_RUN = 150;
const LEAST_BOARD_PIXELS = 150;
const ZOOMED_PIXELS = 26;
const MOST_WHOLE = 130; // rows or columns; of a larger board, only a part is ever shown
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

function createPlayer(figure) {
  const story = JSON.parse(figure.querySelector("script").textContent);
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
  let view;

  function viewOf(layout, focus) {
    const side = Math.max(...layout.map((axis) => axis.numbers.length));
    const fitting = Math.max(7, Math.min(20, Math.floor(part(".side").clientWidth / ZOOMED_PIXELS)));
    const isPart = side > MOST_WHOLE || (isZoomed && side > fitting);
    part(".zoom").hidden = side <= fitting + 2 || side > MOST_WHOLE;
    part(".zoom").textContent = isZoomed ? story.words.zoomOut : story.words.zoomIn;
    part(".cropped").hidden = !isPart;
    return layout.map(({ numbers, place }, n) => {
      const count = isPart ? Math.min(numbers.length, fitting) : numbers.length;
      const middle = pinned?.[n] ?? place.get(focus?.[n]) ?? 0;
      return [Math.max(0, Math.min(middle - (count >> 1), numbers.length - count)), count];
    });
  }

  function lookAt(event) {
    if (part(".zoom").hidden && part(".cropped").hidden) return;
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
    const frames = story.steps.flatMap((one) => one.frames);
    const captions = [...new Set(frames.map((frame) => frame.caption))].sort((a, b) => b.length - a.length);
    const [caption, board] = [part(".caption"), part(".board")];
    figure.style.setProperty("--caption", "0");
    const heights = captions.slice(0, 8).map((text) => ((caption.textContent = text), caption.offsetHeight));
    figure.style.setProperty("--caption", `${Math.max(...heights)}px`);
    const [current, sides, tallest] = [step, part(".sides"), new Map()];
    const length = (index) => story.steps[index]?.frames[0].lines?.length ?? 0;
    story.steps.forEach(({ layout }, index) => length(index) < length(tallest.get(layout)) || tallest.set(layout, index));
    const most = (measure) => Math.max(...[...tallest.values()].slice(0, 8).map((index) => (show(index), measure())));
    const box = (element) => element.getBoundingClientRect();
    sides.style.minHeight = "";
    const rest = most(() => (box(board).height ? box(part(".controls")).bottom - box(figure).top - box(board).height : 0));
    const top = box(figure).top + scrollY;
    const above = top < innerHeight / 4 ? top : 0;
    figure.style.setProperty("--board", `${Math.max(LEAST_BOARD_PIXELS, innerHeight - above - rest - 12)}px`);
    sides.style.minHeight = `${most(() => box(sides).height)}px`;
    show(current);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    part(".play").textContent = story.words.play;
  }

  function toggle() {
    if (timer) return pause();
    if (step === last) show(0);
    part(".play").textContent = story.words.pause;
    timer = setInterval(() => {
      show(step + 1);
      if (step === last || step === story.parting?.step) pause();
    }, last > LONG_RUN ? STEP_MILLISECONDS / 3 : STEP_MILLISECONDS);
  }

  function go(wanted) {
    pause();
    show(wanted);
  }

  const keys = {
    ArrowLeft: () => go(step - 1),
    ArrowRight: () => go(step + 1),
    " ": toggle,
  };
  const player = { figure, keys, fit };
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
  drawLegend(figure, story);
  go(story.parting?.step ?? story.opening);
  fit();
  return player;
}

function isInView({ figure }) {
  const { top, bottom } = figure.getBoundingClientRect();
  return figure.checkVisibility() && bottom > 0 && top < innerHeight;
}

function playerFor(event) {
  const isOnControl = event.target.closest("button, summary") && !event.target.closest(".player");
  if (event.altKey || event.ctrlKey || event.metaKey || (event.key === " " && isOnControl)) return null;
  return [lastUsed, ...players].find((one) => one && isInView(one));
}

document.addEventListener("keydown", (event) => {
  const action = playerFor(event)?.keys[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
// Some browsers press the focused button when the space bar comes up.
document.addEventListener("keyup", (event) => event.key === " " && playerFor(event) && event.preventDefault());

// A player is built when its section is first opened, so a class of hundreds opens at once.
// A page that adds replays later calls this again.
function startPlayers(within) {
  players = players.filter(({ figure }) => figure.isConnected);
  for (const figure of within.querySelectorAll(".player")) {
    if (figure.checkVisibility() && !players.some((one) => one.figure === figure)) players.push(createPlayer(figure));
  }
}

document.addEventListener("toggle", (event) => startPlayers(event.target), true);
addEventListener("resize", () => players.forEach((player) => player.fit()));

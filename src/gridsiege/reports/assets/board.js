// Draws one frame into an SVG element. Every mark has a shape of its own, not only a colour.
const CELL = 40;
const MOST_NUMBERS = 24;
const MOST_DETAILED = 64; // rows or columns; with more in view, a cell is only a spot of colour

function shape(parent, name, className, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, name);
  element.setAttribute("class", className);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

const square = (half, rx) => ({ x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
const path = (group, className, d) => shape(group, "path", className, { d });

// Each draws around the origin, within one cell.
const MARKS = {
  reach(group) {
    shape(group, "rect", "reach", square(19, 4));
    path(group, "dots", "M-15.5-15.5h0M15.5-15.5h0M-15.5 15.5h0M15.5 15.5h0");
  },
  chosen: (group) => shape(group, "rect", "chosen", square(18.5, 6)),
  hit: (group) => path(group, "hit", "M-17-8v-9h9M8-17h9v9M17 8v9h-9M-8 17h-9v-9"),
  gone: (group) => path(group, "gone", "M-8-8 8 8M8-8-8 8"),
  fell: (group) => path(group, "fell", "M-5-20l5 4 5-4"),
  parting(group) {
    shape(group, "rect", "difference", square(20, 6));
    shape(group, "circle", "alert", { cx: 17, cy: -17, r: 7 });
    shape(group, "text", "alert-sign", { x: 17, y: -17 }, "!");
  },
};

function drawGround(group, story, [, , ground, mark]) {
  const piece = story.pieces[ground];
  if (piece?.isPlain) {
    shape(group, "rect", `ground ${piece.colour}`, square(19.5, 2));
    shape(group, "text", "ground-sign", { x: -13, y: -13 }, piece.sign[0] ?? "");
  } else if (piece) path(group, `ground drawn ${piece.colour}`, piece.path);
  if (mark === "reach") MARKS.reach(group);
}

// A text's font size, and half the width and the height that lines must leave free for it.
function textSize(text) {
  const count = (pattern) => (text.match(pattern) ?? []).length;
  const letters = text.length + count(/[^ -~]|[MWmw@]/g) * 0.7 + count(/[A-LN-VX-Z<=>^+]/g) * 0.2;
  const font = Math.min(17, 46 / letters);
  return { font, half: [letters * font * 0.35 + 2, font * 0.45 + 2] };
}

const isLine = (piece) => !/z\s*$/i.test(piece.path);

function drawPieces(group, story, [text, numbers, , mark]) {
  const pieces = numbers.map((number) => story.pieces[number]);
  // Filled pieces share the cell side by side. Lines keep their size, so that they cross and join.
  const filled = pieces.filter((piece) => !isLine(piece));
  const isBeside = mark === "gone" && filled.length && !text;
  const count = filled.length + (isBeside ? 1 : 0);
  const moved = (transform) => shape(group, "g", "", { transform });
  const place = (index) => (count < 2 ? group : moved(`translate(${(index + 0.5) * (36 / count) - 18} 0) scale(${1.3 / count})`));
  for (const piece of pieces.filter(isLine)) path(group, `piece line ${piece.colour}`, piece.path);
  filled.forEach((piece, index) => path(place(index), `piece ${text ? "pale" : "solid"} ${piece.colour}`, piece.path));
  if (text) shape(group, "text", "value", { "font-size": textSize(text).font }, text);
  if (mark === "gone" && text) MARKS.gone(moved("translate(15 -15) scale(.55)"));
  else if (mark && mark !== "reach") MARKS[mark](isBeside ? place(count - 1) : group);
}

// The shares of the way from one point to another at which it enters and leaves a text's box.
function crossing(from, to, { middle, half }) {
  let [enters, leaves] = [0, 1];
  for (const n of [0, 1]) {
    const [offset, length] = [middle[n] - from[n], to[n] - from[n]];
    if (Math.abs(length) > 1e-6) {
      const edges = [(offset - half[n]) / length, (offset + half[n]) / length];
      [enters, leaves] = [Math.max(enters, Math.min(...edges)), Math.min(leaves, Math.max(...edges))];
    } else if (Math.abs(offset) > half[n]) return null;
  }
  return enters < leaves ? [enters, leaves] : null;
}

// Path data for a line through the points, with a gap wherever it would cover a text.
function lineAround(texts, points) {
  const stretches = points.slice(1).flatMap((to, index) => {
    const from = points[index];
    const at = (share) => from.map((start, n) => start + (to[n] - start) * share);
    const gaps = texts.map((text) => crossing(from, to, text)).filter(Boolean).sort((a, b) => a[0] - b[0]);
    let reached = 0;
    return [...gaps, [1, 1]].map(([enters, leaves]) => {
      const stretch = enters > reached ? `M${at(reached)}L${at(enters)}` : "";
      reached = Math.max(reached, leaves);
      return stretch;
    });
  });
  return stretches.join("");
}

function drawArrow(svg, texts, points) {
  const [[x0, y0], [x1, y1]] = points;
  const [[x2, y2], [x3, y3]] = points.slice(-2);
  const [from, to] = [Math.atan2(y1 - y0, x1 - x0), Math.atan2(y3 - y2, x3 - x2)];
  const along = (x, y, angle, length) => [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
  // The head stops short of a wide text in the last cell.
  const [covered] = texts.filter(({ middle }) => middle[0] === x3 && middle[1] === y3);
  const inside = covered ? crossing([x3, y3], along(x3, y3, to, -CELL), covered)[1] * CELL : 0;
  const tip = along(x3, y3, to, -Math.max(12, inside));
  const line = [along(x0, y0, from, 13), ...points.slice(1, -1), tip];
  const head = [along(...tip, to + 0.7, -7), tip, along(...tip, to - 0.7, -7)];
  path(svg, "arrow", lineAround(texts, line) + lineAround(texts, head));
}

// A large board at a glance: one path to each colour, with what is marked on top.
function drawSpots(svg, story, shown) {
  const spots = new Map();
  for (const [[x, y], [text, [piece], ground, mark]] of shown) {
    const isMarked = mark === "chosen" || mark === "hit";
    const colour = story.pieces[piece ?? ground]?.colour ?? (text || mark ? "grey" : null);
    const look = isMarked ? "marked" : colour && `${piece === undefined ? "pale" : "solid"} ${colour}`;
    if (look) spots.set(look, `${spots.get(look) ?? ""}M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`);
  }
  const layer = (look) => ["pale", "solid", "marked"].indexOf(look.split(" ")[0]);
  for (const look of [...spots.keys()].sort((a, b) => layer(a) - layer(b))) path(svg, `spots ${look}`, spots.get(look));
}

// `view` gives, for the rows and then the columns, the first one shown and how many are.
function drawBoard(svg, story, layout, view, frame, tiles, partingCells) {
  const [rows, columns] = layout;
  const [[top, height], [left, width]] = view;
  const centre = ([row, column]) => [(columns.place.get(column) - left + 0.5) * CELL, (rows.place.get(row) - top + 0.5) * CELL];
  const isShown = ([x, y]) => x > 0 && x < width * CELL && y > 0 && y < height * CELL;
  const at = (layer, point) => shape(layer, "g", "", { transform: `translate(${point})` });
  const onBoard = (axis, first, count) => axis.numbers.slice(first, first + count).filter((n) => !axis.off.has(n));
  const [shownRows, shownColumns] = [onBoard(rows, top, height), onBoard(columns, left, width)];

  // The numbers of a large board are fewer and larger, so that they stay readable.
  const side = Math.max(height, width);
  const every = side > MOST_NUMBERS ? 5 * Math.ceil(side / 40) : 1;
  const font = Math.max(11, side * 1.2);
  const digits = Math.max(0, ...shownRows.map((row) => String(row).length));
  const margin = shownRows.length ? font * (0.6 * digits + 0.7) : 4;
  // Column numbers go below a board that has something above it.
  const isBelow = rows.off.has(rows.numbers[0]);
  const band = shownRows.length ? font * 1.7 : 4;
  const box = [-margin, isBelow ? -4 : -band, width * CELL + margin + 8, height * CELL + band + 4];
  svg.replaceChildren();
  svg.setAttribute("viewBox", box.join(" "));
  svg.setAttribute("aria-label", frame.caption);
  svg.style.maxWidth = `${box[2] * 1.65}px`;

  const number = (x, y, text) => shape(svg, "text", "index", { x, y, "font-size": font }, text);
  const ys = shownRows.map((row) => centre([row, 0])[1]);
  const xs = shownColumns.map((column) => centre([0, column])[0]);
  ys.forEach((y, index) => index % every || number(-margin / 2, y, shownRows[index]));
  xs.forEach((x, index) => index % every || number(x, isBelow ? height * CELL + band / 2 : -band / 2, shownColumns[index]));

  const isDetailed = side <= MOST_DETAILED;
  const shown = [...tiles].map(([key, tile]) => [centre(key.split(",").map(Number)), story.tiles[tile]]).filter(([point]) => isShown(point));
  const detailed = isDetailed ? shown : [];
  svg.classList.toggle("overview", !isDetailed);
  if (isDetailed) path(svg, "cells", ys.flatMap((y) => xs.map((x) => `M${x - 15} ${y - 15}h30v30h-30z`)).join(""));
  else {
    if (xs.length && ys.length) path(svg, "cells", `M${xs[0] - 15} ${ys[0] - 15}H${xs.at(-1) + 15}V${ys.at(-1) + 15}H${xs[0] - 15}z`);
    drawSpots(svg, story, shown);
  }

  const texts = detailed.filter(([, [text]]) => text).map(([middle, [text]]) => ({ middle, half: textSize(text).half }));
  const clipped = () => shape(svg, "svg", "", { width: width * CELL, height: height * CELL });
  for (const [point, tile] of detailed) if (tile[2] !== null || tile[3] === "reach") drawGround(at(svg, point), story, tile);
  const links = clipped();
  for (const cells of frame.links ?? []) path(links, "link", lineAround(texts, cells.map(centre)));
  for (const [point, tile] of detailed) if (tile[0] || tile[1].length || tile[3]) drawPieces(at(svg, point), story, tile);
  const arrows = clipped();
  for (const cells of frame.arrows ?? []) if (new Set(cells.map(String)).size > 1) drawArrow(arrows, texts, cells.map(centre));
  for (const point of partingCells.map(centre).filter(isShown)) MARKS.parting(at(svg, point));
}

// Entering blocks: painting pieces of any shape, walls and gates, and dragging pieces and their goals. It only
// keeps pieces whole and apart; the server judges the result.

import { Grid, travel } from "./grid.js";
import { gridOf, pieceOn } from "./sketch.js";

/** @import {Piece} from "./api.js" */
/** @import {Point} from "./grid.js" */
/** @import {Sketch, Tool} from "./sketch.js" */

/** Names for new pieces. The text of a puzzle gives o and x other meanings. */
const names = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz", ...Array.from({ length: 400 }, (_, i) => `P${i + 1}`)];

/** @param {Piece[]} pieces */
const freeName = (pieces) => names.find((name) => pieces.every(({ label }) => label !== name)) ?? "";
/** @param {number[]} cells */
const inOrder = (cells) => [...new Set(cells)].filter((cell) => cell >= 0).sort((a, b) => a - b);

/** Returns the parts of some cells that are joined by their edges. @param {Grid} grid @param {number[]} cells */
function partsOf(grid, cells) {
  const rest = new Set(cells);
  return cells.flatMap((first) => {
    const part = rest.delete(first) ? [first] : [];
    for (const cell of part) part.push(...[..."UDLR"].flatMap((letter) => grid.shift([cell], travel(letter))).filter((next) => rest.delete(next)));
    return part.length > 0 ? [inOrder(part)] : [];
  });
}

/** Gives a piece a goal, as near to a corner as it fits. A car's stays in its lane. @param {Sketch} sketch @param {Piece} piece @param {Point} corner @returns {Sketch} */
function aim(sketch, { label, cells, axis }, corner) {
  const grid = gridOf(sketch);
  const { x, y, w, h } = grid.box(cells);
  const lane = axis ?? (sketch.puzzle.rules === "rush-hour" && (w > h ? "horizontal" : "vertical"));
  const by = {
    x: lane === "vertical" ? 0 : Math.max(0, Math.min(grid.width - w, corner.x)) - x,
    y: lane === "horizontal" ? 0 : Math.max(0, Math.min(grid.height - h, corner.y)) - y,
  };
  return { ...sketch, homes: [...sketch.homes.filter((home) => home.label !== label), { label, cells: grid.shift(cells, by) }] };
}

/** Gives a sketch other pieces. The goals of those that are still there follow their shapes and lanes. @param {Sketch} sketch @param {Piece[]} pieces */
function withPieces(sketch, pieces, corners = sketch.homes.map(({ cells }) => gridOf(sketch).box(cells))) {
  return sketch.homes.reduce((next, home, i) => {
    const piece = pieces.find(({ label }) => label === home.label);
    return piece ? aim(next, piece, corners[i]) : next;
  }, /** @type {Sketch} */ ({ ...sketch, pieces, homes: [] }));
}

/** Returns the pieces without some cells. One that is cut in two becomes two. @param {Sketch} sketch @param {number[]} gone */
function cut(sketch, gone) {
  /** @type {Piece[]} */
  const pieces = [];
  for (const piece of sketch.pieces) {
    const rest = piece.cells.filter((cell) => !gone.includes(cell));
    if (rest.length === piece.cells.length) pieces.push(piece);
    else partsOf(gridOf(sketch), rest).forEach((cells, i) => pieces.push({ label: i ? freeName([...sketch.pieces, ...pieces]) : piece.label, cells }));
  }
  return pieces;
}

/** Takes the walls and gates off some cells. @param {Sketch} sketch @param {number[]} cells @returns {Sketch} */
const level = (sketch, cells) => ({ ...sketch, walls: sketch.walls.filter((cell) => !cells.includes(cell)), gates: sketch.gates.filter(({ cell }) => !cells.includes(cell)) });

/** A piece that is painted over whole passes on its name, and so its goal. @param {Sketch} sketch @param {number[]} stroke */
function paint(sketch, stroke) {
  const cells = inOrder(stroke);
  const covered = sketch.pieces.filter((piece) => piece.cells.every((cell) => cells.includes(cell)));
  const heir = covered.find(({ label }) => sketch.homes.some((home) => home.label === label)) ?? covered.at(0);
  const others = cut(sketch, cells);
  return withPieces({ ...level(sketch, cells), gates: sketch.gates }, [...others, { label: heir?.label ?? freeName([...sketch.pieces, ...others]), cells }]);
}

/** Returns how far a stroke goes. @param {Sketch} sketch @param {number[]} stroke */
function reach(sketch, stroke) {
  const [from, to] = [stroke[0], stroke.findLast((cell) => cell >= 0) ?? 0].map((cell) => gridOf(sketch).point(cell));
  return { x: to.x - from.x, y: to.y - from.y };
}

/** Drags a goal's outline, or a piece to its goal. A tap gives a piece the usual goal, or takes its own away. @param {Sketch} sketch @param {number[]} stroke */
function dragGoal(sketch, stroke) {
  const grid = gridOf(sketch);
  const [home, under] = [pieceOn(sketch.homes, stroke[0]), pieceOn(sketch.pieces, stroke[0])];
  const held = stroke.length > 1 ? home ?? under : under;
  const piece = sketch.pieces.find(({ label }) => label === held?.label);
  if (!held || !piece) return sketch;
  const [{ x, y, w }, by] = [grid.box(held.cells), reach(sketch, stroke)];
  if (stroke.length > 1) return aim(sketch, piece, { x: x + by.x, y: y + by.y });
  const others = sketch.homes.filter(({ label }) => label !== piece.label);
  const exit = { x: sketch.puzzle.rules === "rush-hour" ? grid.width : Math.floor((grid.width - w) / 2), y: grid.height };
  return others.length < sketch.homes.length ? { ...sketch, homes: others } : aim(sketch, piece, exit);
}

/** Drags a piece or a goal. On an empty cell there is neither, so it paints. @param {Sketch} sketch @param {number[]} stroke */
function move(sketch, stroke) {
  const piece = pieceOn(sketch.pieces, stroke[0]);
  if (!piece) return pieceOn(sketch.homes, stroke[0]) && stroke.length > 1 ? dragGoal(sketch, stroke) : paint(sketch, stroke);
  const others = sketch.pieces.filter((other) => other !== piece);
  if (stroke.at(-1) === -1) return withPieces(sketch, others);
  const cells = gridOf(sketch).shift(piece.cells, reach(sketch, stroke));
  if (cells.some((cell) => cell < 0 || pieceOn(others, cell) || sketch.walls.includes(cell))) throw new Error("there is no room for that piece there");
  return stroke.length > 1 ? withPieces(sketch, sketch.pieces.with(sketch.pieces.indexOf(piece), { ...piece, cells })) : sketch;
}

/** @type {Record<string, {text: string, help: string, apply: (sketch: Sketch, stroke: number[]) => Sketch}>} */
const brushes = {
  move: { text: "Move", help: "Drag across empty cells to paint a piece. Drag a piece or the dashed goal to move it, or a piece off the board.", apply: move },
  paint: { text: "Paint", help: "Each stroke is one piece, of any shape, and covers what was there.", apply: paint },
  erase: {
    text: "Erase", help: "Tap or drag over what should go.",
    apply: (sketch, stroke) => withPieces(level(sketch, stroke), sketch.pieces.filter(({ cells }) => !cells.some((cell) => stroke.includes(cell)))),
  },
  goal: { text: "Goal", help: "Drag a piece to where it must end, which makes it red. Tap a red one to set it free again.", apply: dragGoal },
  wall: {
    text: "Wall", help: "Tap or drag over cells that nothing may enter.",
    apply: (sketch, stroke) => withPieces({ ...level(sketch, stroke), walls: inOrder([...sketch.walls, ...stroke]) }, cut(sketch, stroke)),
  },
  gate: {
    text: "Gate", help: "Tap or drag over cells that only red pieces may cross.",
    apply(sketch, stroke) {
      const levelled = level(sketch, stroke);
      return { ...levelled, gates: [...levelled.gates, ...inOrder(stroke).map((cell) => ({ cell, names: [] }))] };
    },
  },
  axis: {
    text: "Axis", help: "Tap a piece to hold it to left and right, again for up and down, and again to let it go.",
    apply(sketch, [cell]) {
      const next = /** @type {const} */ ({ none: "horizontal", horizontal: "vertical", vertical: undefined });
      return withPieces(sketch, sketch.pieces.map((piece) => (piece.cells.includes(cell) ? { ...piece, axis: next[piece.axis ?? "none"], group: undefined } : piece)));
    },
  },
};

/** @param {Sketch} sketch @param {number[]} stroke @returns {Sketch} */
function apply(sketch, stroke, brush = sketch.brush) {
  const cursor = stroke.findLast((cell) => cell >= 0) ?? sketch.cursor;
  return { ...brushes[brush].apply(sketch, stroke), cursor, unsure: sketch.unsure.filter((cell) => !stroke.includes(cell)) };
}

/** @type {Tool} */
export const painter = {
  help: ({ brush }) => brushes[brush].help,

  keys: ({ brush }) => Object.entries(brushes).map(([name, { text }]) => ({ key: `Brush ${name}`, text, on: name === brush })),

  press(sketch, key) {
    if (key.startsWith("Brush ")) return { ...sketch, brush: key.slice("Brush ".length) };
    if (key === " ") return apply(sketch, [sketch.cursor]);
    return key === "Delete" ? apply(sketch, [sketch.cursor], "erase") : sketch;
  },

  stroke: apply,

  trace(sketch, stroke) {
    const [piece, home] = [pieceOn(sketch.pieces, stroke[0]), pieceOn(sketch.homes, stroke[0])];
    const held = { move: piece ?? home, goal: home ?? piece }[sketch.brush];
    return held ? gridOf(sketch).shift(held.cells, reach(sketch, stroke)) : stroke;
  },

  clear(sketch) {
    const reds = sketch.pieces.filter(({ label }) => sketch.homes.some((home) => home.label === label));
    return { ...sketch, pieces: reds, walls: [], gates: [], unsure: [] };
  },

  /** What does not fit goes. A goal at the right or the bottom edge stays there. */
  resize(sketch, size) {
    const [old, grid] = [gridOf(sketch), new Grid(size)];
    if (grid.cells().length > 256) throw new Error(`a tray may have 256 cells, and ${size} is more; make the other side shorter first`);
    const moved = (/** @type {number[]} */ cells) => cells.map((cell) => grid.cell(old.point(cell)));
    const pieces = sketch.pieces.map((piece) => ({ ...piece, cells: moved(piece.cells) })).filter(({ cells }) => !cells.includes(-1));
    const gates = sketch.gates.map((gate) => ({ ...gate, cell: moved([gate.cell])[0] })).filter(({ cell }) => cell >= 0);
    const corners = sketch.homes.map(({ cells }) => old.box(cells))
      .map(({ x, y, w, h }) => ({ x: x + w === old.width ? grid.width : x, y: y + h === old.height ? grid.height : y, w, h }));
    const resized = { ...sketch, puzzle: { ...sketch.puzzle, size }, walls: inOrder(moved(sketch.walls)), gates, cursor: 0, unsure: inOrder(moved(sketch.unsure)) };
    return withPieces(resized, pieces, corners);
  },
};

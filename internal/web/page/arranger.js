// Entering tiles: by typing or tapping their labels in reading order, or by dragging them. Every tile is always on
// the board, so putting one somewhere swaps it with the one that was there.

import { isNamed, prepare } from "./game.js";
import { boardOf, Grid } from "./grid.js";
import { openCells, pieceOn, positionOf, sketchOf } from "./sketch.js";

/** @import {Sketch, Tool} from "./sketch.js" */

/** With more labels than this, the keys have their characters instead, so as to fit under the board. */
const mostLabels = 16;
const gapKey = "Gap";

/** @param {string[]} texts */
const distinct = (texts) => [...new Set(texts)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
/** @param {Sketch} sketch */
const labelsOf = (sketch) => distinct(sketch.pieces.map(({ label }) => label));
/** @param {number[]} cells @param {number[]} gone */
const without = (cells, gone) => cells.filter((cell) => !gone.includes(cell));

/** Returns the cells that have a label, or with none the gaps. @param {Sketch} sketch @param {string} [label] */
function cellsWith(sketch, label) {
  const words = new Map(sketch.pieces.map((piece) => [piece.cells[0], piece.label]));
  return openCells(sketch).filter((cell) => words.get(cell) === label);
}

/** Brings a tile or a gap from one cell to another, which has then been entered. @param {Sketch} sketch @param {number} from @param {number} to @returns {Sketch} */
function bring(sketch, from, to) {
  const others = new Map([[from, to], [to, from]]);
  const pieces = sketch.pieces.map((piece) => (others.has(piece.cells[0]) ? { ...piece, cells: [others.get(piece.cells[0]) ?? to] } : piece));
  return { ...sketch, pieces, typed: "", entered: [...without(sketch.entered, [from, to]), to], unsure: without(sketch.unsure, [to]) };
}

/** Puts a label under the cursor, and moves that on. @param {Sketch} sketch @param {string} [label] none for the gap @returns {Sketch} */
function enter(sketch, label) {
  const { cursor, entered, unsure } = sketch;
  if (cursor < 0) throw new Error("every cell is filled; choose a cell to go on from there");
  const sources = cellsWith(sketch, label);
  const from = sources.includes(cursor) ? cursor : without(sources, entered)[0] ?? sources[0];
  const next = { ...bring(sketch, from, cursor), cursor: openCells(sketch).find((cell) => cell > cursor) ?? -1 };
  if (from === cursor || !entered.includes(from)) return next;
  // It has been entered twice. Unless this is a correction, either may be the slip.
  const correcting = entered.includes(cursor) || unsure.includes(cursor);
  return { ...next, unsure: [...next.unsure, from, ...(correcting ? [] : [cursor])] };
}

/** Returns the labels that begin with some text, in either case, and the one that is all of it. @param {Sketch} sketch @param {string} text */
function matches(sketch, text) {
  const starting = labelsOf(sketch).filter((label) => label.toLowerCase().startsWith(text.toLowerCase()));
  return { starting, exact: starting.includes(text) ? text : starting.find((label) => label.length === text.length) };
}

/** A label is entered as soon as no longer one begins with it. @param {Sketch} sketch @param {string} character @returns {Sketch} */
function type(sketch, character) {
  const typed = sketch.typed + character;
  const { starting, exact } = matches(sketch, typed);
  if (starting.some((label) => label.length > typed.length) && sketch.cursor >= 0) return { ...sketch, typed };
  if (starting.length > 0 || "0_.".includes(typed)) return enter(sketch, exact);
  if (" ,/;".includes(typed)) return sketch;
  throw new Error(`this board has no tile ${typed}`);
}

/** Enters what has been typed so far, unless the next key goes on with it. @param {Sketch} sketch */
export function finishTyping(sketch, key = " ") {
  if (!sketch.typed || matches(sketch, sketch.typed + key).starting.length > 0) return sketch;
  const { exact } = matches(sketch, sketch.typed);
  if (!exact) throw new Error(`this board has no tile ${sketch.typed}`);
  return enter(sketch, exact);
}

/** Returns numbered tiles in the order of their goal. @param {Sketch["puzzle"]} puzzle @returns {Promise<Sketch>} */
export async function numbered({ size, goal }) {
  const grid = new Grid(size);
  const game = await prepare({ kind: "tiles", size, board: boardOf(grid, grid.cells().map(String)), goal: isNamed(goal) ? goal : "last" });
  return sketchOf(game, game.start.homes);
}

/** @type {Tool} */
export const arranger = {
  help: () => "Type or tap the labels row by row, with 0 for the gap. A faint tile has not been entered. To correct one, choose its cell, or drag another there.",

  keys(sketch) {
    const labels = labelsOf(sketch);
    const used = (/** @type {string|undefined} */ label) => without(cellsWith(sketch, label), sketch.entered).length === 0;
    const first = labels.length <= mostLabels
      ? labels.map((label) => ({ key: `Label ${label}`, text: label, used: used(label) }))
      : [...distinct(labels.flatMap((label) => [...label])).map((key) => ({ key, text: key })), { key: " ", text: "next" }];
    return [...first, { key: gapKey, text: "gap", used: used(undefined) }, { key: "Backspace", text: "⌫" }];
  },

  press(sketch, key) {
    if (key.startsWith("Label ")) return enter(sketch, key.slice("Label ".length));
    if (key === gapKey) return enter(sketch);
    return [...key].length === 1 ? type(sketch, key) : sketch;
  },

  stroke(sketch, cells) {
    const [from, to] = [cells[0], cells[cells.length - 1]];
    if (to < 0 || sketch.walls.includes(from) || sketch.walls.includes(to)) return sketch;
    if (from === to) return { ...finishTyping(sketch), cursor: to };
    const swapped = bring(sketch, from, to);
    return { ...swapped, cursor: to, entered: [...swapped.entered, from], unsure: without(swapped.unsure, [from]) };
  },

  trace: (sketch, cells) => (pieceOn(sketch.pieces, cells[0]) ? cells.slice(-1) : []),

  clear(sketch) {
    const { owners } = positionOf({ ...sketch, pieces: sketch.homes });
    const [homes, spare] = [[...sketch.homes], openCells(sketch).filter((cell) => owners[cell] < 0)];
    const pieces = sketch.pieces.map(({ label }) => {
      const home = homes.findIndex((place) => place.label === label);
      return { label, cells: home < 0 ? spare.splice(0, 1) : homes.splice(home, 1)[0].cells };
    });
    return { ...sketch, pieces, cursor: openCells(sketch)[0], typed: "", entered: [], unsure: [] };
  },

  resize: async (sketch, size) => ({ ...(await numbered({ ...sketch.puzzle, size })), sight: sketch.sight, state: sketch.sight && "unread" }),
};

// A board of either kind while it is being entered. A sketch is the whole state of the editor, so undoing or
// restoring one brings back its cursor and its picture too.

import { Grid, namesIn, separator } from "./grid.js";
import { Position } from "./rules.js";

/** @import {Piece, Puzzle} from "./api.js" */
/** @import {Game, Picture, Sight} from "./game.js" */

/**
 * @typedef {object} Sketch
 * @property {Puzzle & {size: string}} puzzle its settings; the pieces below are its board
 * @property {Piece[]} pieces
 * @property {number[]} walls
 * @property {{cell: number, names: string[]}[]} gates one that names no piece admits the red ones
 * @property {Piece[]} homes
 * @property {number} cursor a cell, or -1 past the last
 * @property {string} typed the start of a tile's label
 * @property {number[]} entered the cells whose tiles were entered or read
 * @property {number[]} unsure the cells to be checked
 * @property {string} brush
 * @property {Picture} [picture] what the tiles are cut from
 * @property {Sight} [sight]
 * @property {"reading"|"unread"} [state] says that the board is not yet the one in the sight's picture
 */

/**
 * A tool is the editor's part for one kind of puzzle. Its actions return the next sketch, or throw why there is none.
 * @typedef {object} Tool
 * @property {(sketch: Sketch) => string} help
 * @property {(sketch: Sketch) => {key: string, text: string, on?: boolean, used?: boolean}[]} keys the buttons under the board
 * @property {(sketch: Sketch, key: string) => Sketch} press one of those, or a key of the keyboard
 * @property {(sketch: Sketch, cells: number[]) => Sketch} stroke a tap or a drag, which ends with -1 if it left the board
 * @property {(sketch: Sketch, cells: number[]) => number[]} trace the cells that a stroke would fill
 * @property {(sketch: Sketch) => Sketch} clear
 * @property {(sketch: Sketch, size: string) => Sketch|Promise<Sketch>} resize
 */

const untouched = { cursor: 0, typed: "", entered: [], unsure: [], brush: "move" };

/** @param {Sketch} sketch */
export const gridOf = (sketch) => new Grid(sketch.puzzle.size);

/** Returns the cells that are not walls. @param {Sketch} sketch */
export const openCells = (sketch) => gridOf(sketch).cells().filter((cell) => !sketch.walls.includes(cell));

/** @param {Piece[]} pieces @param {number} cell */
export const pieceOn = (pieces, cell) => pieces.find(({ cells }) => cells.includes(cell));

/** Returns a game's board as a sketch, with nothing entered. @param {Game} game @returns {Sketch} */
export function sketchOf({ puzzle, start, picture }, pieces = start.pieces) {
  const grid = new Grid(start.size);
  // Under the rules of Rush Hour a car's shape gives its axis, and must still do so when that changes.
  const axisOf = (/** @type {Piece} */ { along, axis, cells }) => {
    if (!along) return axis;
    if (puzzle.rules === "rush-hour") return undefined;
    return grid.box(cells).w === 1 ? "vertical" : "horizontal";
  };
  return {
    ...untouched, puzzle: { ...puzzle, size: start.size }, walls: start.walls, homes: start.homes, picture,
    pieces: pieces.map((piece) => ({ label: piece.label, cells: piece.cells, group: piece.group, axis: axisOf(piece) })),
    gates: (start.gateways ?? []).map(({ label, cells }) => ({ cell: cells[0], names: namesIn(label, pieces) })),
    cursor: grid.cells().find((cell) => !start.walls.includes(cell)) ?? 0,
  };
}

/** Returns the usual tray of some rules, with only the red piece. @param {string} rules @returns {Sketch} */
export function bare(rules) {
  const [size, cells, home] = rules === "rush-hour" ? ["6x6", [12, 13], [16, 17]] : ["4x5", [1, 2, 5, 6], [13, 14, 17, 18]];
  return {
    ...untouched, puzzle: { kind: "blocks", board: "", size, rules }, walls: [], gates: [], pieces: [{ label: "A", cells }], homes: [{ label: "A", cells: home }],
  };
}

/** @param {Sketch} sketch */
export function positionOf({ puzzle, walls, gates, homes, pieces: drawn }) {
  const pieces = drawn.map((piece) => ({ ...piece, along: puzzle.rules === "rush-hour" && !piece.axis }));
  const layout = { size: puzzle.size, board: "", goal: "", metric: "", walls, gaps: [], pieces, homes };
  if (gates.length === 0) return new Position(puzzle, layout);
  const gateless = new Position(puzzle, layout);
  const reds = pieces.filter((piece) => homes.some((home) => gateless.suits(piece, home)));
  const gateways = gates.map(({ cell, names }) => {
    const named = pieces.filter(({ label }) => names.includes(label));
    return { label: (named.length > 0 ? named : reds).map(({ label }) => label).join(separator(pieces)), cells: [cell] };
  });
  return new Position(puzzle, { ...layout, gateways });
}

/** Returns the puzzle that a sketch shows. The server is left to judge it. @param {Sketch} sketch @returns {Puzzle} */
export function puzzleOf(sketch) {
  const position = positionOf(sketch);
  const { grid, pieces, layout: { gateways = [], homes } } = position;
  if (position.tiles) return position.asPuzzle();
  if (homes.length === 0) throw new Error("no piece has a goal; choose Goal, and drag a piece to where it must end");
  const places = (/** @type {Piece[]} */ some) => some.map(({ label, cells }) => `${label} ${grid.box(cells).y} ${grid.box(cells).x}`).join(", ");
  const groups = [...new Set(pieces.flatMap(({ group }) => group ?? []))]
    .map((group) => pieces.filter((piece) => piece.group === group).map(({ label }) => label))
    .filter((names) => names.length > 1).map((names) => names.join(separator(pieces)));
  const grouped = groups.length > 0 ? `any-of ${groups.join(", ")}` : undefined;
  return {
    ...position.asPuzzle(), input: "letters", goal: places(homes), gates: places(gateways),
    along: pieces.flatMap(({ label, axis }) => (axis ? `${label}:${axis}` : [])).join(", "),
    goal_means: position.byShape ? "any-like-piece" : grouped,
  };
}

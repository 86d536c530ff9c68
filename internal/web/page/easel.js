// The editor's board: drawing a sketch on it, and turning taps and drags into strokes.

import { Board } from "./board.js";
import { element, make } from "./dom.js";
import { paint } from "./photo.js";
import { track } from "./pointer.js";
import { openCells, positionOf } from "./sketch.js";

/** @import {Grid, Point} from "./grid.js" */
/** @import {Sketch} from "./sketch.js" */

const board = new Board(element("draft"));

/** @param {Sketch} sketch */
export function draw(sketch) {
  const { cursor, typed, entered, unsure, picture, state } = sketch;
  const position = positionOf(sketch);
  const focused = board.root.contains(document.activeElement);
  board.draw(position);
  paint(board, picture);
  for (const button of board.buttons) button.tabIndex = -1;
  board.root.classList.toggle("unread", Boolean(state));
  if (position.tiles) {
    const given = new Set(entered);
    board.mark("faint", position.pieces.flatMap(({ cells }, id) => (given.has(cells[0]) ? [] : [id])));
    const gaps = openCells(sketch).filter((cell) => position.owners[cell] < 0 && given.has(cell));
    board.root.append(...gaps.map((cell) => board.spot("given-gap", [cell], make("span", "", "gap"))));
  }
  board.root.append(...unsure.map((cell) => board.spot("unsure", [cell])));
  if (cursor >= 0) board.root.append(board.spot(typed ? "cursor typing" : "cursor", [cursor], make("span", "", typed)));
  if (focused) board.root.focus({ preventScroll: true });
}

/**
 * Returns the cells that a drag passes, each beside the one before, and -1 if it ends off the board. A straight drag
 * stands for the whole rectangle that it crosses, since a diagonal one would otherwise give a staircase.
 * @param {Grid} grid @param {Point[]} points
 */
function strokeOf(grid, points) {
  const [from, to] = [points[0], points[points.length - 1]];
  const inside = (/** @type {Point} */ { x, y }) => ({ x: Math.max(0, Math.min(grid.width - 1, Math.floor(x))), y: Math.max(0, Math.min(grid.height - 1, Math.floor(y))) });
  const at = inside(from);
  let cells = [grid.cell(at)];
  for (const next of points.map(inside)) {
    while (at.x !== next.x || at.y !== next.y) {
      if (at.x === next.x) at.y += Math.sign(next.y - at.y);
      else at.x += Math.sign(next.x - at.x);
      cells.push(grid.cell(at));
    }
  }
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const straight = points.every(({ x, y }) => Math.abs((x - from.x) * (to.y - from.y) - (y - from.y) * (to.x - from.x)) < 0.35 * length);
  if (straight && cells[0] !== grid.cell(at)) {
    const { x, y, w, h } = grid.box([cells[0], grid.cell(at)]);
    const within = grid.cells().filter((cell) => grid.point(cell).x >= x && grid.point(cell).x < x + w && grid.point(cell).y >= y && grid.point(cell).y < y + h);
    cells = [cells[0], ...within, grid.cell(at)];
  }
  const left = Math.hypot(to.x - at.x - 0.5, to.y - at.y - 0.5) > 1 && grid.cell(to) < 0;
  return left ? [...cells, -1] : cells;
}

/** @param {(stroke: number[]) => number[]} trace returns the cells to tint during a drag @param {(stroke: number[]) => void} finish */
export function trackStrokes(trace, finish) {
  /** @type {Point[]} */
  let points = [];
  /** @param {number[]} cells */
  function tint(cells) {
    for (const ghost of board.root.querySelectorAll(".ghost")) ghost.remove();
    board.root.append(...[...new Set(cells)].filter((cell) => cell >= 0).map((cell) => board.spot("ghost", [cell])));
  }
  function cancel() {
    points = [];
    tint([]);
  }
  track(board.root, board, {
    tap({ id, to }) {
      const { grid, pieces } = board.position;
      const cell = grid.cell(to) < 0 ? pieces[id]?.cells[0] : grid.cell(to); // a screen reader's tap has no place
      if (cell !== undefined) finish([cell]);
    },
    drag({ from, to }) {
      points.push(to);
      tint(trace(strokeOf(board.position.grid, [from, ...points])));
    },
    drop({ from, to }) {
      const stroke = strokeOf(board.position.grid, [from, ...points, to]);
      cancel();
      finish(stroke);
    },
    cancel,
  });
}

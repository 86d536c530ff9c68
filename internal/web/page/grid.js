// The geometry of cells, which are counted row by row from 0.

/** @typedef {{x: number, y: number}} Point */

/** @type {Record<string, Point>} */
const steps = { U: { x: 0, y: -1 }, D: { x: 0, y: 1 }, L: { x: -1, y: 0 }, R: { x: 1, y: 0 } };

/** @type {Record<string, string|undefined>} */
export const arrowKeys = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** Returns how far a path leads. @param {string} path @returns {Point} */
export const travel = (path) => [...path].reduce((at, letter) => ({ x: at.x + steps[letter].x, y: at.y + steps[letter].y }), { x: 0, y: 0 });

/** Returns the letter of the direction that is nearest to a vector. @param {Point} by */
export const heading = ({ x, y }) => (Math.abs(x) > Math.abs(y) ? (x < 0 ? "L" : "R") : y < 0 ? "U" : "D");

export class Grid {
  /** @param {string} size WIDTHxHEIGHT */
  constructor(size) {
    const [width, height] = size.split("x").map(Number);
    this.size = size;
    this.width = width;
    this.height = height;
  }

  cells() {
    return Array.from({ length: this.width * this.height }, (_, cell) => cell);
  }

  /** @param {number} cell @returns {Point} */
  point(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /** Returns the cell that has a point, or -1. @param {Point} point */
  cell({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? Math.floor(y) * this.width + Math.floor(x) : -1;
  }

  /** Returns the rectangle around some cells. @param {number[]} cells */
  box(cells) {
    const xs = cells.map((cell) => this.point(cell).x);
    const ys = cells.map((cell) => this.point(cell).y);
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, w: Math.max(...xs) - x + 1, h: Math.max(...ys) - y + 1 };
  }

  /** Moves some cells. Those that leave the grid become -1. @param {number[]} cells @param {Point} by */
  shift(cells, by) {
    return cells.map((cell) => this.cell({ x: this.point(cell).x + by.x, y: this.point(cell).y + by.y }));
  }

  /** @template T @param {T[]} cells @returns {T[][]} */
  rows(cells) {
    return Array.from({ length: this.height }, (_, y) => cells.slice(y * this.width, (y + 1) * this.width));
  }

  /** @param {number} cell */
  describe(cell) {
    return `row ${this.point(cell).y + 1}, column ${this.point(cell).x + 1}`;
  }
}

/** Returns the words of a board of tiles, as the server writes one. @param {string} board */
export const wordsOf = (board) => board.split(/[ /]/);

/** Is the inverse of wordsOf. @param {Grid} grid @param {string[]} words */
export const boardOf = (grid, words) => grid.rows(words).map((row) => row.join(" ")).join("/");

/** @param {string} letter */
export const opposite = (letter) => "DURL"["UDLR".indexOf(letter)];

/** Returns what stands between the names of blocks: a space if any has several characters. @param {{label: string}[]} pieces */
export const separator = (pieces) => (pieces.some(({ label }) => [...label].length > 1) ? " " : "");

/** Returns the names in a list of some blocks. @param {string} list @param {{label: string}[]} pieces */
export const namesIn = (list, pieces) => (separator(pieces) ? list.split(" ") : [...list]);

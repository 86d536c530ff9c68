// How pieces move, and how moves are counted, so that play needs no server. The server still reads
// every puzzle, and a test holds these rules to its /api/v1/play.

import { Grid, namesIn, opposite, separator, travel } from "./grid.js";

/** @import {Layout, Motion, Piece, Puzzle} from "./api.js" */

const free = -1;
const wall = -2;
const letters = [..."UDLR"];

/** @param {string} text @param {number} seed */
function hash(text, seed) {
  for (let i = 0; i < text.length; i++) seed = mix(seed, text.charCodeAt(i));
  return seed;
}

/** @param {number} a @param {number} b */
function mix(a, b) {
  let x = Math.imul(a ^ Math.imul(b + 1, 0x9e3779b1), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 15), 0xc2b2ae35);
  return x ^ (x >>> 13);
}

/** A puzzle's pieces as they stand. Moves change it in place. */
export class Position {
  /** @param {Puzzle} puzzle @param {Layout} layout @param {Piece[]} [pieces] */
  constructor(puzzle, layout, pieces = layout.pieces) {
    this.puzzle = puzzle;
    this.layout = layout;
    this.tiles = puzzle.kind === "tiles";
    this.grid = new Grid(layout.size);
    this.pieces = [...pieces];
    /** The piece on each cell. */
    this.owners = new Int16Array(this.grid.width * this.grid.height).fill(free);
    for (const cell of layout.walls) this.owners[cell] = wall;
    const kind = JSON.stringify([puzzle.kind, layout.goal, puzzle.gates, puzzle.goal_means]);
    this.sums = [hash(kind, 1), hash(kind, 2)];
    this.marks = pieces.map((piece) => [3, 4].map((seed) => hash(`${piece.label} ${this.outline(piece)}`, seed)));
    pieces.forEach((_, id) => this.#stand(id, id));
  }

  clone() {
    return new Position(this.puzzle, this.layout, this.pieces);
  }

  /** Is equal for equal positions of equal puzzles. */
  get key() {
    return this.sums.map((sum) => (sum >>> 0).toString(36)).join(".");
  }

  /** Puts a piece on its cells, or takes it off. @param {number} id @param {number} owner */
  #stand(id, owner) {
    const { cells } = this.pieces[id];
    for (const cell of cells) this.owners[cell] = owner;
    this.sums = this.sums.map((sum, i) => sum ^ mix(this.marks[id][i], cells[0]));
  }

  /** Is equal for pieces of one shape that move alike. @param {Piece} piece */
  outline({ label, cells, along = false, axis }) {
    if (this.tiles) return "";
    const gates = (this.layout.gateways ?? []).map((gate) => namesIn(gate.label, this.pieces).includes(label));
    return `${this.grid.box(cells).w} ${cells.map((cell) => cell - cells[0])} ${along} ${gates}${along ? "" : axis ?? ""}`;
  }

  get byShape() {
    return this.puzzle.goal_means === "any-like-piece";
  }

  /** Reports whether a piece would do for a place in the goal. @param {Piece} piece @param {Piece} home */
  suits(piece, { label }) {
    if (piece.label === label || !this.byShape && !piece.group) return piece.label === label;
    const named = this.pieces.find((other) => other.label === label);
    return named !== undefined && (this.byShape ? this.outline(named) === this.outline(piece) : named.group === piece.group);
  }

  get solved() {
    const { homes, gaps } = this.layout;
    return gaps.every((cell) => this.owners[cell] === free) && homes.every((home) => {
      const piece = this.pieces[this.owners[home.cells[0]]];
      return piece?.cells[0] === home.cells[0] && this.suits(piece, home);
    });
  }

  /** Writes a move: r2c3L for the tile on a cell, or B:DDR for a block. @param {number|string} who a cell or a name @param {string} path */
  word(who, path) {
    const { x, y } = this.grid.point(Number(who));
    return this.tiles ? `r${y + 1}c${x + 1}${path}` : `${who}:${path}`;
  }

  /** Is the inverse of word. In links and stored games a tile's move may also be a cell and a path, as in 5:L. @param {string} word */
  #parts(word) {
    const [, row, column, path] = /^r(\d+)c(\d+)(\D)$/.exec(word) ?? [];
    if (this.tiles && path) return [String(this.grid.cell({ x: Number(column) - 1, y: Number(row) - 1 })), path];
    return [word.slice(0, word.lastIndexOf(":")), word.slice(word.lastIndexOf(":") + 1)];
  }

  /** Returns the tiles that slide when the one on a cell is pushed, or none. @param {number} cell @param {string} letter */
  #run(cell, letter) {
    const ids = [];
    for (; this.owners[cell] >= 0; [cell] = this.grid.shift([cell], travel(letter))) ids.push(this.owners[cell]);
    return this.owners[cell] === free ? ids : [];
  }

  /** Returns a block's cells after a step from some, if it may take it. @param {number} id @param {number[]} from @param {string} letter */
  #step(id, from, letter) {
    const { label, along, axis } = this.pieces[id];
    const upright = along ? this.grid.box(from).w === 1 : axis === "vertical";
    if ((along || axis) && "UD".includes(letter) !== upright) return undefined;
    const barred = (/** @type {number} */ cell) => this.layout.gateways?.some((gate) => gate.cells[0] === cell && !namesIn(gate.label, this.pieces).includes(label));
    const cells = this.grid.shift(from, travel(letter));
    return cells.every((cell) => (this.owners[cell] === free || this.owners[cell] === id) && !barred(cell)) ? cells : undefined;
  }

  /** Returns every push, or a shortest way to every place that a block can get to. @returns {Motion[]} */
  legal() {
    return this.pieces.flatMap(({ label, cells }, id) => {
      if (this.tiles) return letters.map((path) => ({ move: this.word(cells[0], path), pieces: this.#run(cells[0], path), path })).filter((m) => m.pieces.length > 0);
      const stops = [{ cells, path: "" }];
      for (const stop of stops) {
        for (const letter of letters) {
          const next = this.#step(id, stop.cells, letter);
          if (next && stops.every((seen) => seen.cells[0] !== next[0])) stops.push({ cells: next, path: stop.path + letter });
        }
      }
      return stops.slice(1).map(({ path }) => ({ move: this.word(label, path), pieces: [id], path }));
    });
  }

  /** Makes a move such as r2c3L or B:DDR, or throws if it is illegal. @param {string} move @returns {Motion} */
  play(move) {
    const [who, path] = this.#parts(move);
    let pieces = /^[UDLR]$/.test(path) && this.tiles ? this.#run(Number(who), path) : [];
    if (!this.tiles && /^[UDLR]+$/.test(path)) {
      const id = this.pieces.findIndex(({ label }) => label === who);
      /** @type {number[]|undefined} */
      let cells = this.pieces[id]?.cells;
      for (const letter of path) cells &&= this.#step(id, cells, letter);
      pieces = cells ? [id] : [];
    }
    if (pieces.length === 0) throw new Error(`${move.slice(0, 20)} is not a legal move`);
    for (const id of pieces) this.#stand(id, free);
    for (const id of pieces) {
      this.pieces[id] = { ...this.pieces[id], cells: this.grid.shift(this.pieces[id].cells, travel(path)) };
      this.#stand(id, id);
    }
    return { move: this.word(who, path), pieces, path };
  }

  /** Returns what a step adds to a cell's number. @param {string} letter */
  #offset(letter) {
    return travel(letter).y * this.grid.width + travel(letter).x;
  }

  /** Returns the move that takes one back. @param {Motion} motion */
  inverse({ move, pieces, path }) {
    const [who] = this.#parts(move);
    return this.word(this.tiles ? Number(who) + pieces.length * this.#offset(path) : who, [...path].reverse().map(opposite).join(""));
  }

  /** Returns the single steps of a move, each as a move. @param {Motion} motion */
  steps({ move, pieces, path }) {
    const [who] = this.#parts(move);
    if (this.tiles) return pieces.map((_, i) => this.word(Number(who) + i * this.#offset(path), path)).reverse();
    return [...path].map((letter) => this.word(who, letter));
  }

  /** Returns single steps as the moves of the metric. @param {string[]} steps */
  group(steps) {
    const { metric } = this.puzzle;
    /** @type {string[]} */
    const moves = [];
    for (const step of steps) {
      const [[who, letter], [before, path]] = [this.#parts(step), this.#parts(moves.at(-1) ?? ":")];
      if (metric === "multi" && letter === path && Number(who) + this.#offset(letter) === Number(before)) moves[moves.length - 1] = step;
      else if (who === before && (metric === "piece" || metric === "straight" && path.endsWith(letter))) moves[moves.length - 1] += letter;
      else moves.push(step);
    }
    return moves;
  }

  /** Returns what some moves in a row come to in the metric. @param {Motion[]} motions */
  count(motions) {
    return this.group(motions.flatMap((motion) => this.steps(motion))).length;
  }

  /** Returns some moves from here as the metric groups them. @param {string[]} words */
  regroup(words) {
    const end = this.clone();
    return this.group(words.flatMap((word) => this.steps(end.play(word))));
  }

  /** Returns the word on each cell, as the server writes it. */
  words() {
    const empty = this.tiles ? (this.pieces.some(({ label }) => label === "0") ? "_" : "0") : ".";
    /** @type {string[]} */
    const words = Array.from(this.owners, (id) => (id === wall ? (this.tiles ? "@" : "#") : empty));
    for (const { cells } of this.layout.gateways ?? []) words[cells[0]] = "-";
    for (const { label, cells } of this.pieces) for (const cell of cells) words[cell] = label;
    return words;
  }

  /** Returns the position as a puzzle of its own. @returns {Puzzle} */
  asPuzzle() {
    return { ...this.puzzle, board: this.grid.rows(this.words()).map((row) => row.join(this.tiles ? " " : separator(this.pieces))).join("/") };
  }
}

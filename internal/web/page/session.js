// The puzzle on the page: a start, a line of moves, and a place on that line. Undo, redo and playback
// all move the place; a solution is the part of the line that lies ahead. The server says what each
// move does and which are legal.

import * as api from "./api.js";
import { Grid, travel } from "./grid.js";
import { complain, dismiss } from "./notice.js";

/** @import {Brought} from "./goal.js" */

/**
 * A plan is a solution that makes up the line from some place on. That of a hint is not shown.
 * @typedef {{from: number, shown: boolean, answer?: api.Answer}} Plan
 * @typedef {{moves?: string[], at?: number, plan?: Plan}} Line
 */

/**
 * Listeners hear "load" for a new puzzle, "leave" when the user makes a move of their own, and
 * "change" after anything at all.
 */
export class Session extends EventTarget {
  /** @type {api.Puzzle} */
  puzzle = { kind: "tiles", board: "" };
  /** @type {Pick<api.Position, "goal"|"own_goal"|"solved"|"walls"|"gateways"|"pieces"|"homes">} */
  start = { goal: "", solved: false, walls: [], pieces: [], homes: [] };
  grid = new Grid("1x1");
  /** @type {api.Played[]} */
  line = [];
  at = 0;
  /** @type {Plan|undefined} */
  plan;
  /** Says whether the next move is pointed out although the plan is not shown. */
  hinted = false;

  /** The goal that came with the latest board of tiles to bring one. @type {Brought|undefined} */
  brought;

  /** @type {Promise<api.Position>|undefined} */
  #here;
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {"load"|"leave"|"change"} type @param {() => void} listener */
  on(type, listener) {
    this.addEventListener(type, listener);
  }

  /** Runs the user's actions one at a time and in order, and shows their errors. @param {() => unknown} action */
  act(action) {
    dismiss();
    return this.enqueue(action);
  }

  /** Is act for what the user did not just ask for. @param {() => unknown} action */
  enqueue(action) {
    const busy = (/** @type {number} */ more) => document.body.classList.toggle("busy", (this.#waiting += more) > 0);
    busy(1);
    this.#queue = this.#queue.then(action).catch(complain).then(() => void busy(-1));
    return this.#queue;
  }

  /** @param {api.Puzzle} puzzle @param {Line} [line] */
  async load(puzzle, { moves = [], at = Infinity, plan } = {}) {
    const start = await api.play(puzzle);
    const { size, board, metric, rules, along, gates, goal_means } = start;
    const goal = start.own_goal ?? puzzle.goal;
    const named = puzzle.kind === "tiles" && /^(|last|first|snail)$/.test(goal ?? "");
    const settled = { kind: puzzle.kind, size, board, goal: named ? goal || "last" : start.goal, metric, rules, along, gates, goal_means };
    this.line = moves.length > 0 ? (await api.play(settled, moves)).played : [];
    this.puzzle = settled;
    this.start = start;
    this.grid = new Grid(size);
    this.plan = plan && plan.from <= this.line.length && this.line.at(-1)?.solved ? plan : undefined;
    this.at = Math.min(at, this.line.length);
    this.#here = this.at === 0 ? Promise.resolve(start) : undefined;
    this.hinted = false;
    this.dispatchEvent(new Event("load"));
    this.changed();
  }

  /**
   * Says that the puzzle's goal came with it, in place of one that the user chose; or, with none, that
   * it is the user's.
   * @param {string} [chosen]
   */
  bring(chosen, alike = false) {
    const { goal = "" } = this.puzzle;
    this.brought = chosen && chosen !== goal ? { goal, chosen, alike } : undefined;
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Returns the moves up to a place. @param {number} end */
  moves(end) {
    return this.line.slice(0, end).map((played) => played.move);
  }

  /** Returns the position at the current place. */
  here() {
    return (this.#here ??= api.play(this.puzzle, this.moves(this.at)).catch((error) => {
      this.#here = undefined;
      throw error;
    }));
  }

  /** Returns the current position as a puzzle of its own. @returns {Promise<api.Puzzle>} */
  async now() {
    return { ...this.puzzle, board: (await this.here()).board };
  }

  get solved() {
    return (this.line[this.at - 1] ?? this.start).solved;
  }

  /** The moves made, in the metric. */
  get length() {
    return this.line[this.at - 1]?.length ?? 0;
  }

  /** The furthest place that redo leads to, which gives no hint away. */
  get end() {
    return this.plan?.shown === false ? Math.max(this.at, this.plan.from) : this.line.length;
  }

  /** The next few moves that the user may see. */
  get ahead() {
    if (!this.plan || this.at < this.plan.from) return [];
    return this.line.slice(this.at, this.at + (this.plan.shown ? 8 : Number(this.hinted)));
  }

  /** Returns the pieces as they stand. @returns {api.Piece[]} */
  pieces() {
    const moved = this.start.pieces.map(() => ({ x: 0, y: 0 }));
    for (const { pieces, path } of this.line.slice(0, this.at)) {
      const by = travel(path);
      for (const id of pieces) moved[id] = { x: moved[id].x + by.x, y: moved[id].y + by.y };
    }
    return this.start.pieces.map(({ label, cells }, id) => ({ label, cells: this.grid.shift(cells, moved[id]) }));
  }

  /** @param {number} place */
  go(place) {
    place = Math.max(0, Math.min(place, this.line.length));
    if (place === this.at) return;
    this.at = place;
    this.#here = undefined;
    this.hinted = false;
    this.changed();
  }

  /** Makes a legal move. The line ahead is kept if that is where it leads. @param {api.Motion} motion */
  async play(motion) {
    this.dispatchEvent(new Event("leave"));
    const effect = (/** @type {api.Motion} */ m) => JSON.stringify([m.pieces, travel(m.path)]);
    const ahead = this.line[this.at];
    if (ahead && effect(ahead) === effect(motion)) {
      if (this.plan?.shown === false) this.plan.from = Math.max(this.plan.from, this.at + 1);
      this.go(this.at + 1);
      return;
    }
    const position = await api.play(this.puzzle, [...this.moves(this.at), motion.move]);
    this.line = position.played;
    this.at = this.line.length;
    this.#here = Promise.resolve(position);
    this.plan = undefined;
    this.changed();
  }

  /** Makes a solution from the current place the rest of the line. @param {api.Answer} answer @param {boolean} shown */
  async follow(answer, shown) {
    this.line = (await api.play(this.puzzle, [...this.moves(this.at), ...api.movesOf(answer)])).played;
    this.plan = { from: this.at, shown, answer: { ...answer, moves: undefined, cells: undefined } };
    this.hinted = !shown;
    this.changed();
  }
}

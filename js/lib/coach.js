// Hints from one plan, which the solver mends after a detour.

import { solutionIn } from "./answers.js";
import { InputError } from "./errors.js";
import { requestOf } from "./request.js";

/** @import {Coach, Position, Solution} from "../index.js" */
/** @import {Pool} from "./pool.js" */
/** @import {Fields} from "./request.js" */

/** @param {Pool} pool @param {Fields} request @param {AbortSignal} [signal] @returns {Promise<Coach>} */
export async function coach(pool, { time, ...request }, signal) {
  /** @type {Position} */
  let board = await pool.ask("play", request, { signal });
  /** The last answer, which has the plan, and the moves since. @type {Solution & {next: string}|undefined} */
  let planned;
  /** @type {string[]} */
  let made = [];

  /** A game does not wait for each call before it makes the next, so they take turns. @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} step */
  function inTurn(step) {
    const result = last.then(step);
    last = result.catch(() => {});
    return result;
  }

  return {
    get board() {
      return board;
    },
    play: (move) => inTurn(async () => {
      // The solver would take the number in 5:L for a cell's, where a tile's is likely to be meant.
      if (typeof move !== "string" || !board.rules && move.includes(":")) throw new InputError(`${move} is not a move; give one of the board's legal moves, or U, D, L or R`);
      // A bare letter, as in a solution's moves, slides the one tile that can go that way.
      const meant = board.legal.filter(({ path, pieces }) => path === move && pieces.length === 1);
      board = await pool.ask("play", requestOf(board, { moves: [meant.length === 1 ? meant[0].move : move] }));
      made.push(...board.played.map((motion) => motion.move));
    }),
    hint: (options = {}) => inTurn(async () => {
      if (!planned || made.length > 0) {
        const known = planned && { from: planned.plan, moves: made };
        planned = solutionIn(await pool.ask("hint", requestOf(planned ?? board, { time, ...known }), options));
        made = [];
      }
      return planned?.length ? { move: planned.next, left: planned.length, optimal: planned.optimal } : undefined;
    }),
  };
}

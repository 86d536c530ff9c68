// The package, as index.d.ts describes it. No worker starts until the first call.

import { bulkFunctions } from "./bulk.js";
import { LimitError } from "./errors.js";
import { functionsOf } from "./functions.js";
import { Pool } from "./pool.js";
import { fieldsOf, isRecord, lengthsOf, several } from "./request.js";

/** @import {BlockFunctions, Limits} from "../index.js" */

export { InputError, LimitError, ProcessError, SlideError, UnsolvableError, UnsureError } from "./errors.js";

export const UNPROVEN = -2;

/** @param {Pool} pool @returns {BlockFunctions} */
const blockFunctions = (pool) => ({
  ...functionsOf(pool, "blocks"),
  async generate(count = 1, { length, exclude = [], ...options } = {}) {
    const boards = [...several(exclude)].map((board) => (isRecord(board) ? board.board : board));
    const fields = fieldsOf("tiles", { ...options, count, length: lengthsOf(length), exclude: boards }); // the route has no kind
    const pack = await pool.ask("generate", fields, { signal: options.signal });
    if (pack.reason) throw new LimitError(pack.reason, pack);
    return pack.levels;
  },
});

/** @param {Pool} pool */
const membersOf = (pool) => ({ ...functionsOf(pool, "tiles"), ...bulkFunctions(pool), blocks: blockFunctions(pool), close: () => pool.close() });

// Its members are bound to it, so they can be passed around as the package's own functions can.
export const Solver = /** @type {new (limits?: Limits) => ReturnType<typeof membersOf>} */ (class Solver {
  constructor(limits = {}) {
    Object.assign(this, membersOf(new Pool(limits)));
  }
});

export const { solve, solve_many, best_moves, check, verify, verify_many, parse, read_picture, scramble, scrambles, label, distances, coach, blocks } = new Solver();

// The functions that tiles and blocks share. index.d.ts describes them.

import { decided, solutionIn } from "./answers.js";
import { toBase64 } from "./bytes.js";
import { coach } from "./coach.js";
import { InputError, LimitError, ProcessError, SlideError, UnsureError } from "./errors.js";
import { inOrder } from "./list.js";
import { fieldsOf, isRecord, plain, requestOf, several } from "./request.js";

/** @import {Board, Boards, Functions, Solution, SolveOptions} from "../index.js" */
/** @import {Pool} from "./pool.js" */
/** @import {Fields} from "./request.js" */

/** Returns the request that verifies some moves. @param {Board} board @param {unknown} moves @param {Fields} fields */
function attemptOf(board, moves, fields) {
  if (!isRecord(moves)) return requestOf(board, { ...fields, moves: plain(moves) });
  const { metric, plan } = /** @type {Solution} */ (moves);
  return requestOf(board, { metric, ...fields, moves: plan });
}

/** @param {Iterable<Board>} boards @param {Iterable<unknown>} answers */
function paired(boards, answers) {
  const [allBoards, allAnswers] = [[...several(boards)], [...several(answers)]];
  if (allBoards.length !== allAnswers.length) throw new InputError(`there are ${allBoards.length} boards and ${allAnswers.length} answers; give as many of each`);
  return allBoards.map((board, i) => ({ board, answer: allAnswers[i] }));
}

/** @param {unknown} file @returns {boolean} */
const isFile = (file) => file instanceof Blob || file instanceof ArrayBuffer || ArrayBuffer.isView(file);

/** @param {Blob|BufferSource} file */
function encoded(file) {
  if (isFile(file)) return toBase64(file);
  throw new InputError("that is no picture; give a Blob, or the bytes of a PNG, JPEG, WebP or GIF file");
}

/** @param {Pool} pool @param {"tiles"|"blocks"} kind @returns {Functions} */
export function functionsOf(pool, kind) {
  /** @param {string} route @param {Board} board @param {Fields} options */
  const ask = (route, board, options) => pool.ask(route, requestOf(board, fieldsOf(kind, options)), { signal: options.signal });

  /** @type {Functions["solve"]} */
  async function solve(board, { progress, ...options } = {}) {
    const listeners = progress && { progress: (/** @type {Solution} */ best) => best.length === undefined || progress(best) };
    const record = await pool.ask("solve", requestOf(board, fieldsOf(kind, options)), { listeners, signal: options.signal });
    return solutionIn(record, options.optimal || options.best_moves);
  }

  return {
    solve,

    async *solve_many(/** @type {Boards} */ boards, /** @type {SolveOptions & {return_errors?: boolean}} */ { return_errors: returnErrors, ...options } = {}) {
      const fields = fieldsOf(kind, options);
      yield* inOrder(pool.searchers, several(boards), async (board, askOne) => {
        try {
          return solutionIn(await askOne("solve", requestOf(board, fields)), options.optimal || options.best_moves);
        } catch (error) {
          if (returnErrors && error instanceof SlideError && !(error instanceof ProcessError)) return error;
          throw error;
        }
      }, options);
    },

    best_moves: async (board, options) => (await solve(board, { ...options, best_moves: true })).best_moves ?? [],

    check: async (board, options = {}) => decided(await ask("check", board, options), "solvable"),

    verify: async (board, moves, options = {}) => decided(await pool.ask("verify", attemptOf(board, moves, fieldsOf(kind, options)), { signal: options.signal }), "correct"),

    async *verify_many(boards, answers, options = {}) {
      const fields = fieldsOf(kind, options);
      yield* inOrder(pool.searchers, paired(boards, answers), async ({ board, answer }, askOne) => {
        try {
          return await askOne("verify", attemptOf(board, answer, fields));
        } catch (error) {
          if (error instanceof LimitError) return { correct: null, reason: `Undecided: ${error.message}.` };
          if (!(error instanceof InputError)) throw error;
          // With no moves, this throws the error again if the board or an option was at fault.
          const { shortest } = await askOne("verify", attemptOf(board, "", fields));
          return { correct: false, readable: false, reason: `Unreadable: ${error.message}.`, shortest };
        }
      }, options);
    },

    parse: async (board, options = {}) => ask("play", board, options),

    async read_picture(image, given = {}) {
      if (isFile(given)) throw new InputError("the second argument is the options; give { reference }");
      const { reference, ...options } = given;
      const files = { image: await encoded(image), reference: reference && await encoded(reference) };
      const match = await pool.ask("picture", { ...files, ...fieldsOf(kind, options) }, { signal: options.signal });
      if (match.unsure.length > 0) throw new UnsureError(`${match.reason}. The best guess is ${match.board}`, match);
      return match;
    },

    scramble: async (size, options = {}) => pool.ask("scramble", fieldsOf(kind, { ...options, size: size ?? options.size }), { signal: options.signal }),

    coach: async (board, options = {}) => coach(pool, requestOf(board, fieldsOf(kind, options)), options.signal),
  };
}

// Boards and options, as the fields of a request. The solver itself refuses those that it does not know.

import { InputError } from "./errors.js";

/** @import {Board, Puzzle} from "../index.js" */

/** @typedef {Record<string, any>} Fields */

/** @param {unknown} board @returns {board is Puzzle} */
export const isRecord = (board) => typeof board === "object" && board !== null && "board" in board;

/** JSON would write a typed array as an object, and cannot write a BigInt. @param {unknown} value @returns {unknown} */
export function plain(value) {
  if (typeof value === "bigint") return Number(value);
  return typeof value === "object" && value && "length" in value ? Array.from(/** @type {unknown[]} */ (value), plain) : value;
}

/** @param {"tiles"|"blocks"} kind @param {Fields} options @returns {Fields} */
export function fieldsOf(kind, { signal, size, shape, goal, gap, time, start_from: from, ...rest }) {
  if (size !== undefined && shape !== undefined) throw new InputError("size and shape say the same; give only one");
  if (shape !== undefined && shape?.length !== 2) throw new InputError(`shape cannot be ${shape}; give [rows, columns]`);
  if (time !== undefined && !(time > 0)) throw new InputError(`time cannot be ${time}; give some seconds, or Infinity for no limit`);
  const fields = {
    ...rest,
    from: isRecord(from) && "plan" in from ? from.plan : plain(from),
    kind: kind === "blocks" ? kind : undefined,
    size: shape ? `${shape[1]}x${shape[0]}` : typeof size === "number" ? `${size}x${size}` : size,
    goal: isRecord(goal) ? goal.board : plain(goal),
    gap: gap?.toString(),
    time: time && Math.min(time, 1e9), // JSON has no infinity
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** A record brings its own settings, which the fields override. @param {Board} board @param {Fields} fields @returns {Fields} */
export function requestOf(board, fields) {
  if (!isRecord(board)) return { board: plain(board), ...fields };
  const { size, goal, metric, rules, along, gates, goal_means } = board;
  return { kind: rules && "blocks", board: board.board, size, goal, metric, rules, along, gates, goal_means, ...fields };
}

/** Returns one length, or the least and the most, as the solver takes them. @param {number|readonly number[]} [length] */
export const lengthsOf = (length) => (typeof length === "number" ? [length, length] : length);

/** A text is iterable too, but is one board. @template T @param {T} boards */
export function several(boards) {
  const iterable = typeof boards === "object" && boards && (Symbol.iterator in boards || Symbol.asyncIterator in boards);
  if (!iterable) throw new InputError("this takes several boards; put one board in an array");
  return boards;
}

// Boards and options, as the fields of a request. The solver itself refuses those that it does not know.

import { InputError } from "./errors.js";

/** @import {Board, Puzzle} from "../index.js" */

/** @typedef {Record<string, any>} Fields */

/** @param {unknown} board @returns {board is Puzzle} */
export const isRecord = (board) => typeof board === "object" && board !== null && "board" in board;

/** JSON would write a typed array as an object. @param {unknown} value @returns {unknown} */
export const plain = (value) => (Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(/** @type {unknown[]} */ (value), plain) : value);

/** @param {"tiles"|"blocks"} kind @param {Fields} options @returns {Fields} */
export function fieldsOf(kind, { signal, size, shape, goal, gap, time, start_from: from, ...rest }) {
  if (size !== undefined && shape !== undefined) throw new InputError("size and shape say the same; give only one");
  if (time !== undefined && !(time > 0)) throw new InputError(`time cannot be ${time}; give some seconds, or Infinity for no limit`);
  const fields = {
    ...rest,
    from,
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
  const { goal, metric, rules, along, gates, goal_means } = board;
  return { kind: rules && "blocks", board: board.board, goal, metric, rules, along, gates, goal_means, ...fields };
}

/** Returns one length, or the least and the most, as the solver takes them. @param {number|readonly number[]} [length] */
export const lengthsOf = (length) => (typeof length === "number" ? [length, length] : length);

/** A text is iterable too, but is one board. @template T @param {T} boards */
export function several(boards) {
  if (typeof boards === "string" || isRecord(boards)) throw new InputError("this takes several boards; put one board in an array");
  return boards;
}

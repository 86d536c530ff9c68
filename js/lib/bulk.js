// Tiles in bulk: making boards, and labelling them with their distances.

import { fromBase64, toBase64 } from "./bytes.js";
import { InputError } from "./errors.js";
import { inOrder } from "./list.js";
import { fieldsOf, isRecord, lengthsOf, plain, several } from "./request.js";

/** @import {Board, TileFunctions} from "../index.js" */
/** @import {Pool} from "./pool.js" */
/** @import {Fields} from "./request.js" */

/** @param {number} cells */
const cellType = (cells) => (cells <= 256 ? Uint8Array : Uint16Array);

/** Returns boards as the solver packs them, or nothing unless they are all rows of one shape, of small whole numbers with a 0. @param {Board[]} boards */
function pack(boards) {
  const [first] = boards;
  const [height, width] = Array.isArray(first) && Array.isArray(first[0]) ? [first.length, first[0].length] : [0, 0];
  const packed = new (cellType(width * height))(boards.length * width * height);
  let at = 0;
  for (const rows of boards) {
    if (!Array.isArray(rows) || rows.length !== height || !rows.some((row) => Array.isArray(row) && row.includes(0))) return undefined;
    for (const row of rows) {
      if (row?.length !== width) return undefined;
      for (const tile of row) {
        packed[at] = tile;
        if (packed[at++] !== tile) return undefined;
      }
    }
  }
  return { size: `${width}x${height}`, packed };
}

/** Yields a list in parts, which begin small in case its boards are hard. @param {Iterable<Board>} boards @param {() => number} size */
function* partsOf(boards, size) {
  let part = { first: 0, boards: /** @type {Board[]} */ ([]) };
  for (const board of boards) {
    if (part.boards.push(board) < size()) continue;
    yield part;
    part = { first: part.first + part.boards.length, boards: [] };
  }
  if (part.boards.length > 0) yield part;
}

/** @param {Pool} pool @param {Iterable<Board>} boards @param {Fields} options */
async function label(pool, boards, options) {
  const fields = fieldsOf("tiles", options);
  /** @param {Board} board */
  function textOf(board) {
    if (!isRecord(board)) return plain(board);
    return JSON.stringify({ board: board.board, goal: fields.goal ? undefined : board.goal, metric: fields.metric ? undefined : board.metric });
  }
  // A part grows while it is quick, and its text is far from the most that a request may have.
  let size = 1;
  const labelled = inOrder(pool.searchers, partsOf(several(boards), () => size), async ({ first, boards: part }, ask) => {
    const numbers = fields.gap || fields.input || fields.size ? undefined : pack(part);
    const carried = numbers ? { size: numbers.size, packed: await toBase64(numbers.packed) } : { boards: part.map(textOf) };
    const began = performance.now();
    const record = await ask("label", { ...fields, ...carried, first });
    if (performance.now() - began < 200 && JSON.stringify(carried).length < 32 << 10) size = Math.max(size, 2 * part.length);
    return record;
  }, { signal: options.signal, parts: true });
  const records = [];
  for await (const record of labelled) records.push(record);
  const [distance, after] = [records.map((record) => record.distance), records.map((record) => record.after)].map((texts) => new Int32Array(fromBase64(texts)));
  return { distance, after };
}

/** @param {Pool} pool @param {Fields} fields @param {AbortSignal} [signal] */
async function scrambles(pool, fields, signal) {
  /** @type {string[]} */
  const parts = [];
  const last = await pool.ask("scrambles", fields, { signal, listeners: { boards: ({ packed }) => parts.push(packed) } });
  const [width, height] = last.size.split("x").map(Number);
  const tiles = new (cellType(width * height))(fromBase64([...parts, last.packed]));
  /** @type {number[][][]} */
  const boards = [];
  for (let at = 0; at < tiles.length;) {
    const rows = [];
    for (let y = 0; y < height; y++) {
      const row = [];
      for (let x = 0; x < width; x++) row.push(tiles[at++]);
      rows.push(row);
    }
    boards.push(rows);
  }
  return boards;
}

/** Returns boards in any form, packed. They must have the size of those to be made. @param {Pool} pool @param {Board[]} boards @param {Fields} fields */
async function excluded(pool, boards, { size: wanted, goal }) {
  const { size } = await pool.ask("scrambles", { size: wanted, goal, count: 0 });
  /** @param {Board} board */
  async function rowsOf(board) {
    /** @type {string} */
    const text = isRecord(board) ? board.board : (await pool.ask("check", { size, goal, board: plain(board) })).board;
    return text.split("/").map((row) => row.split(" ").map(Number));
  }
  const numbers = pack(boards) ?? pack(await Promise.all(boards.map(rowsOf)));
  if (!numbers || numbers.size !== size) throw new InputError(`exclude has other boards than are to be made; give numbered ones of size ${size}`);
  return toBase64(numbers.packed);
}

/** @param {Pool} pool @returns {Pick<TileFunctions, "label"|"distances"|"scrambles">} */
export const bulkFunctions = (pool) => ({
  label: (boards, options) => label(pool, boards, { ...options, after: true }),
  distances: async (boards, options = {}) => (await label(pool, boards, options)).distance,
  async scrambles(size, count = 1, { length, exclude = [], ...options } = {}) {
    const fields = fieldsOf("tiles", { ...options, size: size ?? options.size, count, length: lengthsOf(length) });
    const unwanted = [...several(exclude)];
    return scrambles(pool, { ...fields, exclude: unwanted.length > 0 ? await excluded(pool, unwanted, fields) : undefined }, options.signal);
  },
});

// What is known of each position: the next move of the best solution, and a proven bound. It only
// improves. Positions that share the end of a solution share its notes.

/** @import {Motion} from "./api.js" */
/** @import {Position} from "./rules.js" */

/**
 * Left is the length of the solution, if there is one. Its first move costs so much and leads to another
 * key. It has strayed if it only takes back a detour, which no search has tried to do better than.
 * @typedef {{bound: number, left?: number, move?: string, cost?: number, to?: string, strayed?: boolean}} Note
 */

/** @type {Map<string, Note>} */
const notes = new Map();

/** Counts the changes to the notes, so that they are stored only when there are new ones. */
export let gains = 0;

/** @param {Position} position */
export const keyOf = (position) => `${position.puzzle.metric} ${position.key}`;

/** @param {string} key @returns {Note} */
const noteAt = (key) => notes.get(key) ?? { bound: 0 };

/** Keeps what is better in a note. A move always costs something, so no way can lead round in a circle. @param {string} key @param {Note} note */
function improve(key, note) {
  const old = noteAt(key);
  const [now, before] = [note.left ?? Infinity, old.left ?? Infinity];
  const better = now < before || now === before && !note.strayed;
  if (!better && note.bound <= old.bound) return;
  notes.set(key, { ...(better ? note : old), bound: Math.max(old.bound, note.bound) });
  gains++;
}

/** Passes what is known of one position to another that is a move before it. @param {string} key @param {Pick<Note, "move"|"strayed"> & {cost: number, to: string}} way */
function link(key, way) {
  const { left, bound } = noteAt(way.to);
  const known = left !== undefined && left + way.cost < (noteAt(key).left ?? Infinity);
  improve(key, { ...(known ? { ...way, left: left + way.cost } : { left: undefined, strayed: true }), bound: bound - way.cost });
}

/** Takes in a bound, and a solution if there is one. @param {Position} from @param {number} bound @param {string[]} [words] */
export function learn(from, bound, words) {
  const position = from.clone();
  const moves = words ? position.regroup(words) : [];
  const keys = [keyOf(position), ...moves.map((move) => (position.play(move), keyOf(position)))];
  if (!words || !position.solved) return improve(keys[0], { bound, strayed: true });
  improve(keys[moves.length], { bound: 0, left: 0 });
  for (let i = moves.length - 1; i >= 0; i--) {
    improve(keys[i], { bound: bound - i, left: 1 + (noteAt(keys[i + 1]).left ?? 0), move: moves[i], cost: 1, to: keys[i + 1] });
  }
  return void notes.set(keys[0], { ...noteAt(keys[0]), strayed: false });
}

/**
 * Carries knowledge both ways along a line of play, since every move can be taken back.
 * @param {Position} rules @param {string[]} keys of the start, and after each move @param {(Motion & {cost: number, solved: boolean})[]} line
 */
export function carry(rules, keys, line) {
  line.forEach(({ solved }, i) => solved && improve(keys[i + 1], { bound: 0, left: 0 }));
  for (let i = line.length - 1; i >= 0; i--) link(keys[i], { move: line[i].move, cost: line[i].cost, to: keys[i + 1], strayed: true });
  line.forEach((motion, i) => link(keys[i + 1], { move: rules.inverse(motion), cost: motion.cost, to: keys[i], strayed: true }));
}

/** Returns the notes from a position to the goal. @param {string} key @returns {[string, Note][]} */
function chain(key) {
  /** @type {[string, Note][]} */
  const all = [[key, noteAt(key)]];
  for (let { to } = all[0][1]; to; { to } = noteAt(to)) all.push([to, noteAt(to)]);
  return all;
}

/** Returns what is known of a position. @param {string} key */
export function recall(key) {
  const way = chain(key).slice(0, -1);
  let left = 0;
  for (const [, note] of way.toReversed()) note.left = left += note.cost ?? 0; // a later part may have been shortened
  const note = noteAt(key);
  return { ...note, moves: way.map(([, { move = "" }]) => move), optimal: note.left === note.bound };
}

/** Returns all that is known of some positions, to be stored. @param {string[]} keys */
export function notesOn(keys) {
  /** @type {Record<string, Note>} */
  const all = {};
  for (const first of keys) {
    for (let /** @type {string|undefined} */ key = first; key && notes.has(key) && !all[key]; key = noteAt(key).to) all[key] = noteAt(key);
  }
  return all;
}

/** Is the inverse of notesOn. @param {Record<string, Note>} stored */
export function restore(stored) {
  for (const [key, note] of Object.entries(stored)) improve(key, note);
}

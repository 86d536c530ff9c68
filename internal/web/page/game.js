// A game as plain data, and the steps by which it changes. Nothing here has an effect: each step
// returns new data, so it either happens whole or not at all.

import * as api from "./api.js";
import { keyOf } from "./knowledge.js";
import { Position } from "./rules.js";

/** @import {Guide} from "./guide.js" */
/** @import {Sketch} from "./sketch.js" */

/**
 * A game is a puzzle, a line of moves, and a place on that line. The rest says how it is shown.
 * @typedef {object} Game
 * @property {api.Puzzle} puzzle
 * @property {api.Layout} start
 * @property {string[]} moves
 * @property {number} at
 * @property {number} [edited] the place at which an edit made this game
 * @property {{at: number, moves: string[]}} [spare] a line that was left at some place, and comes back on a return there
 * @property {Guide} [guide]
 * @property {Brought} [brought]
 * @property {Picture} [picture] what the tiles are cut from
 * @property {boolean} [copied] it came from somewhere else, so it may have been copied wrongly
 * @property {Text} [text] what it was read from, if that was text
 * @property {Sight} [sight] what it was read from, if that was a picture
 * @property {string} [classic] its name, if it has one
 * @property {api.Verdict} [verdict]
 */

/**
 * A goal that was brought by its board, or fitted to it, stands in for the one that the user chose. It is alike
 * if it gives one label to a picture's pieces that look alike.
 * @typedef {{chosen: string, alike: boolean}} Brought
 * @typedef {{board: string} & Record<string, string>} Text the fields of the form for pasting
 *
 * A picture has a width and a height. A part, a crop or some bounds are the left, top, right and bottom edges in it.
 * @typedef {{id: string, size: number[], part?: number[]}} Picture
 *
 * A sight is a screenshot, the whole picture that its tiles were cut from, or another that may be that, and what the
 * user has said of it. Once it has been read, it has the bounds of the board, or a doubt, or both.
 * @typedef {{shot: Picture, whole?: Picture, other?: Picture, crop?: number[], size?: string, goal?: string, bounds?: number[], doubt?: string}} Sight
 *
 * A draft is the editor's sketches in order, and the place among them. It is spent once it has been confirmed.
 * @typedef {{steps: Sketch[], at: number, open: boolean, spent?: boolean}} Draft
 *
 * An entry is all that is kept of a game: its states before and after each edit, and any board that is half entered.
 * @typedef {{game: Game, past: Game[], future: {game: Game, at: number}[], draft?: Draft, text?: Text}} Entry
 */

/** @param {string} [goal] */
export const isNamed = (goal = "") => /^(last|first|snail)$/.test(goal);

/** Returns the goal for a board from outside, which owes nothing to one that was only for the last board. @param {Game} game */
export const chosenGoal = ({ puzzle, brought }) => brought?.chosen ?? puzzle.goal ?? "last";

/** Returns the goal for another board with the same tiles. One that was fitted to this board goes, unless a picture was cut for it. @param {Game} game */
export const nextGoal = (game) => (isNamed(game.puzzle.goal) && !game.picture ? chosenGoal(game) : game.puzzle.goal);

/** @param {Game} game @returns {Entry} */
export const begun = (game) => ({ game, past: [], future: [] });

/** Opens the editor on a sketch, in a step that its Undo takes back. @param {Entry} entry @param {Sketch} sketch @returns {Entry} */
export function withSketch(entry, sketch) {
  const { draft } = entry;
  const steps = draft && !draft.spent ? [...draft.steps.slice(0, draft.at + 1), sketch] : [sketch];
  return { ...entry, draft: { steps, at: steps.length - 1, open: true } };
}

/** Has the server read a puzzle, and returns a game of it. @param {api.Puzzle & {defaults?: boolean}} puzzle @returns {Promise<Game>} */
export async function prepare(puzzle) {
  const { played, legal, solved, ...start } = await api.play(puzzle);
  const { size, board, metric, rules, along, gates, goal_means } = start;
  const goal = (start.own_goal ?? puzzle.goal) || "last";
  const named = puzzle.kind === "tiles" && isNamed(goal);
  return { puzzle: { kind: puzzle.kind, size, board, goal: named ? goal : start.goal, metric, rules, along, gates, goal_means }, start, moves: [], at: 0 };
}

/** Returns each move of a game's line, the key of each position, and the position at its place. @param {Game} game */
export function replay({ puzzle, start, moves, at }) {
  const end = new Position(puzzle, start);
  const keys = [keyOf(end)];
  let position = end.clone();
  /** @type {(api.Played & {cost: number})[]} */
  const line = [];
  for (const move of moves) {
    const [motion, last] = [end.play(move), line.at(-1)];
    const cost = end.count([motion]);
    const length = last ? last.length - last.cost + end.count([last, motion]) : cost;
    line.push({ ...motion, cost, length, solved: end.solved });
    keys.push(keyOf(end));
    if (line.length === at) position = end.clone();
  }
  return { line, keys, position };
}

/** @param {Game} game @param {number} place @returns {Game} */
export function goTo(game, place) {
  const at = Math.max(0, Math.min(place, game.moves.length));
  const returned = game.spare && at <= game.spare.at ? { moves: game.spare.moves, spare: undefined } : {};
  return { ...game, ...returned, at, guide: game.guide && { ...game.guide, from: Math.min(game.guide.from, at) } };
}

/**
 * Makes some moves. If they leave the line ahead, that is set aside, until a second move of the user's own
 * shows that it was meant. Moves that a guide showed do not count.
 * @param {Entry} entry @param {string[]} words @param {boolean} guided @returns {Entry}
 */
export function play(entry, words, guided) {
  const { game } = entry;
  const { moves, at, edited } = game;
  if (words.every((word, i) => word === moves[at + i])) return { ...entry, game: goTo(game, at + words.length) };
  const spare = (guided ? game.spare : undefined) ?? (at < moves.length ? { at, moves } : undefined);
  return { ...entry, future: [], game: { ...game, moves: [...moves.slice(0, at), ...words], at: at + words.length, edited: edited && Math.min(edited, at), spare } };
}

/** Replaces the game by a changed one, in a step that Undo takes back. @param {Entry} entry @param {Game} game @returns {Entry} */
export const edit = (entry, game) => ({ ...entry, game: { ...game, edited: game.at, spare: undefined }, past: [...entry.past, entry.game], future: [] });

/** Takes back the last move or edit, if there is one. @param {Entry} entry @returns {Entry|undefined} */
export function undo(entry) {
  const { game, past, future } = entry;
  const before = past.at(-1);
  if (before && game.at <= (game.edited ?? 0)) return { ...entry, game: before, past: past.slice(0, -1), future: [...future, { game, at: before.at }] };
  return game.at > 0 ? { ...entry, game: goTo(game, game.at - 1) } : undefined;
}

/** @param {Entry} entry @returns {Entry|undefined} */
export function redo(entry) {
  const { game, past, future } = entry;
  const after = future.at(-1);
  if (after?.at === game.at) return { ...entry, game: after.game, past: [...past, game], future: future.slice(0, -1) };
  return game.at < game.moves.length ? { ...entry, game: goTo(game, game.at + 1) } : undefined;
}

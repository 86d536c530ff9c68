// A game as plain data, and the steps by which it changes. Nothing here has an effect: each step
// returns new data, so it either happens whole or not at all.

import * as api from "./api.js";
import { keyOf } from "./knowledge.js";
import { Position } from "./rules.js";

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
 * @property {Picture} [picture]
 * @property {boolean} [copied] it came from somewhere else, so it may have been copied wrongly
 * @property {{cells: number[], reason: string}} [doubt] of a board that was read from a picture
 * @property {api.Verdict} [verdict]
 */

/**
 * A guide shows the way from some place on: a lesson, or else the best solution known.
 * @typedef {{from: number, lesson?: {moves: string[], stages: api.Stage[]}}} Guide
 * A goal that came with its board stands in for the one that the user chose. It is alike if it gives one
 * label to a picture's pieces that look alike.
 * @typedef {{chosen: string, alike: boolean}} Brought
 * @typedef {{id: string, shape: number, stretched?: boolean}} Picture
 * An entry is one stop of Back and Forward: a game, with those before and after each edit of it.
 * @typedef {{game: Game, past: Game[], future: {game: Game, at: number}[], editing?: string}} Entry
 */

/** Has the server read a puzzle, and returns a game of it. @param {api.Puzzle & {defaults?: boolean}} puzzle @returns {Promise<Game>} */
export async function prepare(puzzle) {
  const { played, legal, solved, ...start } = await api.play(puzzle);
  const { size, board, metric, rules, along, gates, goal_means } = start;
  const goal = start.own_goal ?? puzzle.goal;
  const named = puzzle.kind === "tiles" && /^(|last|first|snail)$/.test(goal ?? "");
  return { puzzle: { kind: puzzle.kind, size, board, goal: named ? goal || "last" : start.goal, metric, rules, along, gates, goal_means }, start, moves: [], at: 0 };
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
  return { ...game, ...returned, at, guide: game.guide && !game.guide.lesson ? { from: Math.min(game.guide.from, at) } : game.guide };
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
export const edit = (entry, game) => ({ game: { ...game, edited: game.at, spare: undefined }, past: [...entry.past, entry.game], future: [] });

/** Takes back the last move or edit, if there is one. @param {Entry} entry @returns {Entry|undefined} */
export function undo({ game, past, future }) {
  const before = past.at(-1);
  if (before && game.at <= (game.edited ?? 0)) return { game: before, past: past.slice(0, -1), future: [...future, { game, at: before.at }] };
  return game.at > 0 ? { game: goTo(game, game.at - 1), past, future } : undefined;
}

/** @param {Entry} entry @returns {Entry|undefined} */
export function redo({ game, past, future }) {
  const after = future.at(-1);
  if (after?.at === game.at) return { game: after.game, past: [...past, game], future: future.slice(0, -1) };
  return game.at < game.moves.length ? { game: goTo(game, game.at + 1), past, future } : undefined;
}

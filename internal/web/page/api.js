// The service's API, whose types are those of /api/v1/openapi.json.

import { send } from "./backend.js";

/**
 * @typedef {{kind: "tiles"|"blocks", board: string, size?: string, goal?: string, metric?: string,
 *   rules?: string, along?: string, gates?: string, goal_means?: string, input?: string, gap?: string}} Puzzle
 * @typedef {{label: string, cells: number[], along?: boolean}} Piece
 * @typedef {{move: string, pieces: number[], path: string}} Motion
 * @typedef {Motion & {length: number, solved: boolean}} Played
 * @typedef {{size: string, board: string, goal: string, own_goal?: string, rules?: string, along?: string, metric: string,
 *   gates?: string, goal_means?: string, gateways?: Piece[], walls: number[], gaps: number[], pieces: Piece[], homes: Piece[]}} Layout
 * @typedef {{name: string, advice?: string, cells: number[], moves: string, length: number}} Stage
 * @typedef {{solvable: boolean|null, length?: number, lower_bound?: number, optimal?: boolean,
 *   moves?: string|string[], cells?: number[], stages?: Stage[], nodes: number, seconds: number, seconds_left?: number, reason?: string}} Answer
 * @typedef {Answer & {algorithm: string, heuristic?: string, expanded?: number, max_frontier?: number}} Trial
 * @typedef {{solvable: boolean|null, reason?: string, swap?: string[], reachable?: string[]}} Verdict
 * @typedef {{size: string, board: string, goal: string, rules?: string, metric: string}} Scramble
 * @typedef {{size: string, board: string, goal: string, unsure: number[], reason?: string, bounds: number[], stretched: boolean}} Match
 * @typedef {{queued?: (news: {ahead: number}) => void, progress?: (best: Answer) => void,
 *   table?: (news: {table: string, built: number}) => void, trial?: (trial: Trial) => void}} Listeners
 * @typedef {(route: string, request: object, listeners?: Listeners, signal?: AbortSignal) => Promise<any>} Send
 */

/** @type {(puzzle: Puzzle, moves?: string[]) => Promise<Layout & {solved: boolean, played: Played[], legal: Motion[]}>} */
export const play = (puzzle, moves) => send("play", { ...puzzle, moves });

/** @type {(puzzle: Puzzle) => Promise<Verdict>} */
export const check = (puzzle) => send("check", puzzle);

/** @type {(request: Partial<Puzzle> & {length?: number}) => Promise<Scramble>} */
export const scramble = (request) => send("scramble", request);

/** @type {(form: FormData) => Promise<Match>} */
export const picture = (form) => send("picture", form);

/** @type {(request: Puzzle & {time?: number, from?: string, method?: string}, listeners?: Listeners, signal?: AbortSignal) => Promise<Answer>} */
export const solve = (request, listeners, signal) => send("solve", request, listeners, signal);

/** @type {(request: Puzzle & {time: number, from?: string, moves?: string}) => Promise<Answer>} */
export const hint = (request) => send("hint", request);

/** @type {(request: Puzzle & {heuristics: string[], time: number}, listeners: Listeners, signal: AbortSignal) => Promise<unknown>} */
export const compare = (request, listeners, signal) => send("compare", request, listeners, signal);

/** Returns an answer's moves as play takes them, if it has a solution. @param {Answer} answer */
export function movesOf({ moves, cells }) {
  if (typeof moves !== "string") return moves;
  return cells ? cells.map((cell, i) => `${cell}:${moves[i]}`) : [moves].filter(Boolean);
}

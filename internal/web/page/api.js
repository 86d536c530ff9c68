// The service's API, whose types are those of /api/v1/openapi.json.

import { send } from "./backend.js";

/**
 * @typedef {{kind: "tiles"|"blocks", board: string, size?: string, goal?: string, metric?: string,
 *   rules?: string, along?: string, gates?: string, goal_means?: string, input?: string, gap?: string}} Puzzle
 * @typedef {{label: string, cells: number[], along?: boolean, axis?: "horizontal"|"vertical", group?: number}} Piece
 * @typedef {{move: string, pieces: number[], path: string}} Motion
 * @typedef {Motion & {length: number, solved: boolean}} Played
 * @typedef {{size: string, board: string, goal: string, own_goal?: string, rules?: string, along?: string, metric: string,
 *   gates?: string, goal_means?: string, gateways?: Piece[], walls: number[], gaps: number[], pieces: Piece[], homes: Piece[]}} Layout
 * @typedef {{name: string, advice?: string, cells: number[], plan?: string[], length: number}} Stage
 * @typedef {{solvable: boolean|null, length?: number, lower_bound?: number, optimal?: boolean,
 *   plan?: string[], stages?: Stage[], nodes: number, seconds: number, seconds_left?: number, reason?: string, proof?: string}} Answer
 * @typedef {Answer & {algorithm: string, heuristic?: string, expanded?: number, max_frontier?: number}} Trial
 * @typedef {{solvable: boolean|null, proof?: string, swap?: string[], reachable?: string[]}} Verdict
 * @typedef {{size: string, board: string, goal: string, rules?: string, metric: string}} Scramble
 * @typedef {{kind: Puzzle["kind"], size: string, board: string, goal: string, rules?: string, unsure: number[], doubt?: string,
 *   bounds: number[], part?: number[]}} Match
 * @typedef {{queued?: (news: {ahead: number}) => void, progress?: (best: Answer) => void,
 *   table?: (news: {table: string, built: number}) => void, trial?: (trial: Trial) => void}} Listeners
 * @typedef {(route: string, request: object, listeners?: Listeners, signal?: AbortSignal) => Promise<any>} Send
 */

/** @type {(puzzle: Puzzle, moves?: string[]) => Promise<Layout & {solved: boolean, played: Played[], legal: Motion[]}>} */
export const play = (puzzle, moves) => send("play", { ...puzzle, moves });

/** @type {(puzzle: Puzzle) => Promise<Verdict>} */
export const check = (puzzle) => send("check", { ...puzzle, time: 0.5 });

/** @type {(request: Partial<Puzzle> & {length?: number}) => Promise<Scramble>} */
export const scramble = (request) => send("scramble", request);

/** @type {(form: FormData) => Promise<Match>} */
export const picture = (form) => send("picture", form);

/** @type {(request: Puzzle & {time?: number, from?: string[], method?: string}, listeners?: Listeners, signal?: AbortSignal) => Promise<Answer>} */
export const solve = (request, listeners, signal) => send("solve", request, listeners, signal);

/** @type {(request: Puzzle & {time: number, from?: string[], moves?: string[]}) => Promise<Answer>} */
export const hint = (request) => send("hint", request);

/** @type {(request: Puzzle & {heuristics: string[], time: number}, listeners: Listeners, signal: AbortSignal) => Promise<unknown>} */
export const compare = (request, listeners, signal) => send("compare", request, listeners, signal);

// The server's API, whose types are those of /api/v1/openapi.json.

/**
 * @typedef {{kind: "tiles"|"blocks", board: string, size?: string, goal?: string, metric?: string,
 *   rules?: string, along?: string, gates?: string, goal_means?: string, input?: string, gap?: string}} Puzzle
 * @typedef {{label: string, cells: number[]}} Piece
 * @typedef {{move: string, pieces: number[], path: string}} Motion
 * @typedef {Motion & {length: number, solved: boolean}} Played
 * @typedef {{size: string, board: string, goal: string, own_goal?: string, rules?: string, along?: string, metric: string,
 *   gates?: string, goal_means?: string, gateways?: Piece[],
 *   solved: boolean, walls: number[], pieces: Piece[], homes: Piece[], played: Played[], legal: Motion[]}} Position
 * @typedef {{solvable: boolean|null, length?: number, lower_bound?: number, optimal?: boolean,
 *   moves?: string|string[], cells?: number[], nodes: number, seconds: number, reason?: string}} Answer
 * @typedef {Answer & {algorithm: string, heuristic?: string, expanded?: number, max_frontier?: number}} Trial
 * @typedef {{solvable: boolean|null, reason?: string, swap?: string[], reachable?: string[]}} Verdict
 * @typedef {{size: string, board: string, goal: string, rules?: string, metric: string}} Scramble
 * @typedef {{size: string, board: string, goal: string, unsure: number[], reason?: string}} Match
 * @typedef {{queued?: (news: {ahead: number}) => void, progress?: (best: Answer) => void,
 *   table?: (news: {table: string, built: number}) => void, trial?: (trial: Trial) => void}} Listeners
 */

/** @param {string} route @param {object} request @param {RequestInit} [options] */
async function post(route, request, options) {
  const body = request instanceof FormData ? request : new Blob([JSON.stringify(request)], { type: "application/json" });
  const response = await fetch(`api/v1/${route}`, { method: "POST", body, ...options }).catch(() => {
    throw new Error('the server cannot be reached; start "slide serve" again, and try once more');
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `the server answered with status ${response.status}; try again`);
}

/** @param {string} route @param {object} request */
const call = async (route, request) => (await post(route, request)).json();

/**
 * Passes on the events of a stream, and returns its result. EventSource cannot send a body.
 * @param {string} route @param {object} request @param {Listeners} listeners @param {AbortSignal} signal
 */
async function stream(route, request, listeners, signal) {
  const response = await post(route, request, { headers: { Accept: "text/event-stream" }, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  let result;
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) break;
    const events = (pending + chunk.value).split("\n\n");
    pending = events.pop() ?? "";
    for (const event of events) {
      const [name, text] = event.split("\n").map((line) => line.slice(line.indexOf(" ") + 1));
      const data = JSON.parse(text);
      if (name === "error") throw new Error(data.error);
      if (name === "result") result = data;
      else listeners[/** @type {keyof Listeners} */ (name)]?.(data);
    }
  }
  if (!result) throw new Error("the server went away before it answered; try again");
  return result;
}

/** @type {(puzzle: Puzzle, moves?: string[]) => Promise<Position>} */
export const play = (puzzle, moves) => call("play", { ...puzzle, moves });

/** @type {(puzzle: Puzzle) => Promise<Verdict>} */
export const check = (puzzle) => call("check", puzzle);

/** @type {(request: Partial<Puzzle> & {length?: number}) => Promise<Scramble>} */
export const scramble = (request) => call("scramble", request);

/** @type {(form: FormData) => Promise<Match>} */
export const picture = (form) => call("picture", form);

/** @type {(request: Puzzle & {time: number}, listeners: Listeners, signal: AbortSignal) => Promise<Answer>} */
export const solve = (request, listeners, signal) => stream("solve", request, listeners, signal);

/** @type {(request: Puzzle & {heuristics: string[], time: number}, listeners: Listeners, signal: AbortSignal) => Promise<unknown>} */
export const compare = (request, listeners, signal) => stream("compare", request, listeners, signal);

/** Returns an answer's moves as play takes them. @param {Answer} answer */
export function movesOf({ moves = "", cells }) {
  if (Array.isArray(moves)) return moves;
  return cells ? cells.map((cell, i) => `${cell}:${moves[i]}`) : [moves].filter(Boolean);
}

// A game as a link. It goes after the #, which is never sent to a server. No link can claim a proof.

import { prepare } from "./game.js";
import { isPlain, plainGame } from "./plain.js";
import { Position } from "./rules.js";

/** @import {Puzzle} from "./api.js" */
/** @import {Game} from "./game.js" */

const fields = /** @type {const} */ (["board", "size", "goal", "metric", "rules", "along", "gates", "goal_means"]);

/** @param {Game} game @param {string[]} [solution] the moves from its place to the goal, if they are shown */
export function linkTo({ puzzle, moves, at, guide, brought }, solution) {
  const parts = new URLSearchParams(puzzle.kind === "blocks" ? { kind: "blocks" } : {});
  for (const field of fields) {
    const value = puzzle[field];
    if (value) parts.set(field, value);
  }
  if (brought && (brought.alike || brought.chosen !== "last")) parts.set(brought.alike ? "numbered" : "chosen", brought.chosen);
  if (guide?.stages) parts.set("lesson", String(guide.from));
  const shown = guide && !guide.stages && solution;
  const line = shown ? [...moves.slice(0, at), ...shown] : moves;
  if (line.length > 0) parts.set("moves", line.join(" "));
  if (at < line.length) parts.set("at", String(at));
  if (shown) parts.set("solution", String(guide.from));
  return `#${String(parts).replace(/%2F|%3A/g, decodeURIComponent)}`;
}

/** Returns the board's text in a link, if it has one. @param {string} hash */
export const boardIn = (hash) => new URLSearchParams(hash.slice(1)).get("board") ?? undefined;

/** @param {Puzzle} puzzle */
function gameOf(puzzle) {
  const { kind, board, size, goal = "last", metric = "single", ...more } = puzzle;
  const plain = kind === "tiles" && goal === "last" && /^(single|multi)$/.test(metric) && Object.keys(more).length === 0 && isPlain(board);
  const game = plain ? plainGame(board, metric) : undefined;
  return game && (size ?? game.start.size) === game.start.size ? game : prepare(puzzle);
}

/** Returns the moves that a run of letters stands for, on a board with one gap. @param {Position} from @param {string} letters */
function lettersAsMoves(from, letters) {
  const end = from.clone();
  const stepOf = (/** @type {string} */ letter) => end.legal().find(({ path, pieces }) => path === letter && pieces.length === 1)?.move ?? "";
  return from.group([...letters].map((letter) => end.play(stepOf(letter)).move));
}

/** Returns the game in a link, with as many of its moves as are legal, and whether those are all. @param {string} hash */
export async function gameAt(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  const given = Object.fromEntries(fields.flatMap((field) => (parts.has(field) ? [[field, parts.get(field)]] : [])));
  const place = (/** @type {string} */ name) => (/^\d+$/.test(parts.get(name) ?? "") ? Number(parts.get(name)) : undefined);
  const game = await gameOf({ kind: parts.get("kind") === "blocks" ? "blocks" : "tiles", board: "", ...given });
  const end = new Position(game.puzzle, game.start);
  let whole = true;
  try {
    for (const word of parts.get("moves")?.split(" ").filter(Boolean) ?? []) {
      for (const move of /^[UDLR]+$/.test(word) ? lettersAsMoves(end, word) : [word]) game.moves.push(end.play(move).move);
    }
  } catch {
    whole = false;
  }
  game.at = Math.min(place("at") ?? Infinity, game.moves.length);
  const [from, chosen] = [place("solution"), parts.get("numbered") ?? parts.get("chosen") ?? "last"];
  if (from !== undefined && end.solved) game.guide = { from: Math.min(from, game.at), ways: {} };
  if (parts.has("lesson")) game.guide = { from: Math.min(place("lesson") ?? 0, game.at), ways: {}, stages: [] };
  if (game.puzzle.kind === "tiles" && chosen !== game.puzzle.goal) game.brought = { chosen, alike: parts.has("numbered") };
  return { game, whole };
}

// The way to the goal that is shown. Once it has a next move for a position, that move stays, whatever is
// found later: the user may be copying it to a real puzzle.

import { keyOf } from "./knowledge.js";

/** @import {Stage} from "./api.js" */
/** @import {Position} from "./rules.js" */

/**
 * A guide was asked for at some place in a game's line. It has the way on from each position that it knows,
 * by their keys. With stages it is a lesson, and each way belongs to one of them.
 * @typedef {{from: number, ways: Record<string, Way>, stages?: Stage[]}} Guide
 * @typedef {{move: string, to: string, stage?: number}} Way
 */

/**
 * Returns a guide that also leads from a position, by a solution, until that meets the guide's own.
 * @param {Guide} guide @param {Position} from @param {string[][]} parts the solution's moves, by stage @returns {Guide}
 */
export function extend(guide, from, parts) {
  const position = from.clone();
  const steps = parts.flatMap((moves, stage) => moves.map((word) => ({ key: keyOf(position), move: position.play(word).move, to: keyOf(position), stage })));
  const ways = { ...guide.ways };
  // Each way leads to a position that already has one, so none can go round in a circle.
  for (const { key, ...way } of steps.reverse()) ways[key] ??= way;
  return { ...guide, ways };
}

/** Returns the moves from a position to the goal, if the guide has them. @param {Guide|undefined} guide @param {Position} position */
export function movesOf(guide, position) {
  if (guide && position.solved) return [];
  const moves = [];
  for (let way = guide?.ways[keyOf(position)]; way; way = guide?.ways[way.to]) moves.push(way.move);
  return moves.length > 0 ? moves : undefined;
}

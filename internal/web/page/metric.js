// Counting a game's moves in another way.

import { learn } from "./knowledge.js";
import { Position } from "./rules.js";

/** @import {Session} from "./session.js" */

/** The moves stay, and so does the best solution, though not its proof. @param {Session} session @param {string} metric */
export function changeMetric(session, metric) {
  const { game: { puzzle, start, guide }, position, known } = session;
  if (known.left) learn(new Position({ ...puzzle, metric }, start, position.pieces), 0, known.moves);
  session.edit({ puzzle: { ...puzzle, metric }, start: { ...start, metric }, guide: guide?.lesson ? undefined : guide });
}

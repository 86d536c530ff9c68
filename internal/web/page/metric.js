// Counting a game's moves in another way.

import { extend } from "./guide.js";
import { learn } from "./knowledge.js";
import { Position } from "./rules.js";

/** @import {Session} from "./session.js" */

/** The moves stay, and so do the best solution and the one that is shown, though not the proof. @param {Session} session @param {string} metric */
export function changeMetric(session, metric) {
  const { game: { puzzle, start, guide }, position, known, guided } = session;
  const counted = new Position({ ...puzzle, metric }, start, position.pieces);
  if (known.left) learn(counted, 0, known.moves);
  const shown = guide && extend({ ...guide, ways: {} }, counted, guide.stages ? [] : [counted.regroup(guided ?? [])]);
  session.edit({ puzzle: counted.puzzle, start: { ...start, metric }, guide: shown });
}

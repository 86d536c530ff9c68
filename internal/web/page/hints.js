// Hints keep to the best solution known. After a detour the coach mends it.

import * as api from "./api.js";
import { element, enable, onClick } from "./dom.js";
import { recall } from "./knowledge.js";
import { complain, dismiss, say } from "./notice.js";
import { Position } from "./rules.js";
import { take } from "./solver.js";
import { count, spoken } from "./words.js";

/** @import {Session} from "./session.js" */

const [firstSeconds, mendSeconds] = [2, 0.5];

/** Asks from the last position that had a plan of its own, if there is one. @param {Session} session */
function requestOf({ game: { puzzle, start, moves, at }, line, keys, position, known }) {
  if (known.left === undefined) return { ...position.asPuzzle(), time: firstSeconds };
  const planned = keys.slice(Math.max(0, at - 200), at).findLast((key) => !recall(key).strayed);
  if (!planned) return { ...position.asPuzzle(), time: firstSeconds };
  const place = keys.lastIndexOf(planned, at);
  const from = new Position(puzzle, start);
  for (const move of moves.slice(0, place)) from.play(move);
  return { ...from.asPuzzle(), from: recall(planned).moves, moves: line.slice(place, at).map(({ move }) => move), time: mendSeconds };
}

/** @param {Session} session */
function adviceOf({ ahead: [next], known, guided, game, position }) {
  if (game.verdict?.solvable === false) return "Cannot be solved";
  const moves = guided?.length ?? known.left ?? 0;
  const left = `${game.guide?.stages || moves === known.bound ? "" : "at most "}${count(moves, "move")}`;
  return next ? `Hint: ${position.pieces[next.pieces[0]].label} ${spoken(next.path)} · ${left} left` : "";
}

/** @param {Session} session */
export function setUpHints(session) {
  let thinking = false;

  function show() {
    const { key, hinted, position, game } = session;
    enable("hint", !thinking && !position.solved && game.verdict?.solvable !== false);
    element("advice").textContent = thinking ? "Thinking…" : hinted === key || game.verdict?.solvable === false ? adviceOf(session) : "";
    element("about").hidden = Boolean(element("advice").textContent);
  }

  async function think() {
    const { position } = session;
    try {
      const answer = await api.hint(requestOf(session));
      take(session, position, answer);
      if (answer.length === undefined && answer.solvable !== false) complain(`no way was found in ${firstSeconds} s; Solve can search for longer`);
    } catch (error) {
      if (session.known.left === undefined) complain(error);
    }
  }

  session.on("change", show);
  onClick("hint", async () => {
    const { key, known, game } = session;
    dismiss();
    if ((known.left === undefined || known.strayed && !known.optimal) && !game.guide?.stages) {
      thinking = true;
      show();
      await think();
      thinking = false;
    }
    session.hinted = key;
    session.refresh();
    say(element("advice").textContent ?? "");
  });
}

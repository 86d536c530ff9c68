// Asking for a solution, and showing the search as it goes. All that it finds becomes knowledge at once,
// so nothing is lost if the user moves, or stops it, or the server goes away.

import * as api from "./api.js";
import { element, enable, onClick, select, showStage } from "./dom.js";
import { learn } from "./knowledge.js";
import { complain, dismiss, say } from "./notice.js";
import { count, number } from "./words.js";

/** @import {Position} from "./rules.js" */
/** @import {Session} from "./session.js" */

/** Takes in an answer for some position. @param {Session} session @param {Position} position @param {api.Answer} answer */
export function take(session, position, answer) {
  learn(position, answer.lower_bound ?? 0, answer.plan);
  if (answer.solvable === false && position.layout === session.game.start && session.game.verdict?.solvable !== false) {
    session.amend({ verdict: { solvable: false, proof: answer.proof } });
  }
  session.refresh();
}

/** @param {Session} session */
function outcomeOf({ known: { left, bound, optimal }, game: { guide }, position }) {
  if (position.solved) return "The board is solved.";
  if (guide?.lesson) return "The beginner's method is longer than the shortest way, but needs no search.";
  if (!guide || left === undefined) return "Find the shortest way from here, then watch it or copy it move by move.";
  if (optimal) return "Proven shortest.";
  return bound > 0 ? `Not proven shortest: up to ${count(left - bound, "move")} might be saved with more time.` : "Not proven shortest. Solve looks for a shorter way.";
}

/** @param {Session} session */
export function setUpSolver(session) {
  /** The search under way, and what it is doing. @type {{stop: AbortController, status: string}|undefined} */
  let search;

  function show() {
    const { known: { left, bound }, game: { guide }, position } = session;
    element("solve").textContent = search ? "Stop" : "Solve";
    enable("solve", Boolean(search) || !position.solved);
    element("searching").hidden = !search;
    element("figures").hidden = !guide || Boolean(guide.lesson) || position.solved;
    element("best").textContent = left === undefined ? "–" : number(left);
    element("bound").textContent = bound > 0 ? number(bound) : "–";
    element("gauge").style.width = `${left ? (100 * bound) / left : 0}%`;
    element("outcome").textContent = search?.status ?? outcomeOf(session);
  }

  async function find() {
    const { position, known } = session;
    const mine = (search = { stop: new AbortController(), status: "Searching…" });
    const report = (/** @type {string} */ status) => void ((mine.status = status), show());
    show();
    try {
      const request = { ...position.asPuzzle(), time: Number(select("time").value), from: known.left ? known.moves : undefined };
      const answer = await api.solve(request, {
        queued: ({ ahead }) => report(`Waiting for a turn, behind ${count(ahead + 1, "request")}…`),
        table: ({ built }) => report(built < 1 ? `Building a table to search faster: ${Math.floor(built * 100)}%` : "Searching…"),
        progress(best) {
          const left = best.seconds_left;
          mine.status = left ? `Searching… ${roughly(left)} to rule ${count(best.lower_bound ?? 0, "move")} in or out.` : "Searching…";
          take(session, position, best);
        },
      }, mine.stop.signal);
      take(session, position, answer);
      if (answer.length !== undefined) say(`Found ${count(answer.length, "move")}. ${outcomeOf(session)}`);
      else if (answer.solvable !== false) complain(answer.reason);
    } catch (error) {
      if (!mine.stop.signal.aborted) complain(error);
    }
    if (search === mine) stop();
  }

  function stop() {
    search?.stop.abort();
    search = undefined;
    show();
  }

  session.on("load", stop);
  session.on("change", show);
  onClick("solve", () => {
    if (search) return stop();
    const { guide, at } = session.game;
    dismiss();
    if (!guide || guide.lesson) session.amend({ guide: { from: at } });
    showStage();
    return session.known.optimal || find();
  });
}

/** Words a forecast of some seconds. @param {number} seconds */
function roughly(seconds) {
  if (seconds > 7200) return "Hours or more";
  return `About ${seconds < 120 ? count(Math.ceil(seconds), "second") : count(Math.round(seconds / 60), "minute")}`;
}

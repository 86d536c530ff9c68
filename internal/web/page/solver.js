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

/** How long a search may go on before its best is shown. From then on, only the user changes what is shown. */
const earlyMilliseconds = 1000;

/** Reports whether a way is known that is shorter than the one shown. @param {Session} session */
const hasShorter = ({ known: { left = Infinity }, guided, game: { guide } }) => guided !== undefined && !guide?.stages && left < guided.length;

/** @param {Session} session */
function outcomeOf(session) {
  const { known: { left, bound, optimal }, game: { guide }, position } = session;
  if (position.solved) return "The board is solved.";
  if (guide?.stages) return "The beginner's method is longer than the shortest way, but needs no search.";
  if (!guide || left === undefined) return "Find the shortest way from here, then watch it or copy it move by move.";
  if (hasShorter(session)) return `The way that is shown stays until you take the ${optimal ? "shortest" : "shorter one"}, above the board.`;
  if (optimal) return "Proven shortest.";
  return bound > 0 ? `Not proven shortest: up to ${count(left - bound, "move")} might be saved with more time.` : "Not proven shortest. Solve looks for a shorter way.";
}

/** @param {Session} session */
export function setUpSolver(session) {
  /** The search under way, and what it is doing. @type {{stop: AbortController, status: string}|undefined} */
  let search;
  let timer = 0;

  function show() {
    const { known: { left, bound }, game: { guide }, position } = session;
    element("solve").textContent = search ? "Stop" : "Solve";
    enable("solve", Boolean(search) || !position.solved);
    element("searching").hidden = !search;
    element("figures").hidden = !guide || Boolean(guide.stages);
    element("best").textContent = left === undefined ? "–" : number(left);
    element("bound").textContent = bound > 0 ? number(bound) : "–";
    element("gauge").style.width = `${left ? (100 * bound) / left : 0}%`;
    element("outcome").textContent = search?.status ?? outcomeOf(session);
    element("shorter").hidden = !hasShorter(session);
    element("shorter").textContent = `Take a shorter way: ${number(left ?? 0)}`;
  }

  async function find() {
    const { position, known } = session;
    const mine = (search = { stop: new AbortController(), status: "Searching…" });
    const report = (/** @type {string} */ status) => void ((mine.status = status), show());
    timer = setTimeout(release, earlyMilliseconds);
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
      else if (answer.solvable !== false) complain(answer.reason, element("solve"));
    } catch (error) {
      if (!mine.stop.signal.aborted) complain(error, element("solve"));
    }
    if (search === mine) stop();
  }

  function dropEmptyGuide() {
    if (!search && session.game.guide && !session.guided) session.amend({ guide: undefined });
  }

  function release() {
    clearTimeout(timer);
    session.early = false;
    session.refresh();
  }

  function stop() {
    if (!search) return;
    search.stop.abort();
    search = undefined;
    queueMicrotask(release);
    session.early = false;
  }

  /** A way that is being followed stays, but one that only takes back the user's own moves does not. */
  function solve() {
    const { game: { guide, at }, known, position, keys, key } = session;
    if (search || position.solved) return;
    dismiss();
    session.early = !known.optimal;
    if (!guide || guide.stages || at > 0 && guide.ways[key]?.to === keys[at - 1]) session.amend({ guide: { from: guide && !guide.stages ? guide.from : at, ways: {} } });
    showStage();
    if (!known.optimal) void find();
  }

  session.on("load", stop);
  session.on("solve", solve);
  session.on("change", () => {
    const { position, game: { guide } } = session;
    if (position.solved || !guide || guide.stages) stop(); // nobody waits for it any more
    if (!search && !session.early && guide && !guide.stages && !session.guided) queueMicrotask(dropEmptyGuide);
    show();
  });
  onClick("solve", () => (search ? stop() : solve()));
  onClick("shorter", () => {
    session.dispatchEvent(new Event("move"));
    session.amend({ guide: { from: session.game.guide?.from ?? 0, ways: {} } });
    element("forward").focus({ preventScroll: true });
  });
}

/** Words a forecast of some seconds. @param {number} seconds */
function roughly(seconds) {
  if (seconds > 7200) return "Hours or more";
  return `About ${seconds < 120 ? count(Math.ceil(seconds), "second") : count(Math.round(seconds / 60), "minute")}`;
}

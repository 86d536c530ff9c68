// The table that sets the textbook searches side by side.

import * as api from "./api.js";
import { calm, element, make, onClick, select, vary } from "./dom.js";
import { complain, say } from "./notice.js";
import { number, sentence, time } from "./words.js";

/** @import {Session} from "./session.js" */

/** @type {Record<string, string|undefined>} */
const names = {
  bfs: "Breadth first", dfs: "Depth first", iddfs: "Iterative deepening", bidirectional: "Bidirectional",
  greedy: "Greedy", astar: "A*", weighted: "Weighted A*", idastar: "IDA*", rbfs: "Recursive best first", auto: "slide",
};

const seconds = 2;
const invitation = "See how much work breadth-first search, A* and the rest need for this board.";

/** @param {api.Trial} trial */
function rowOf({ algorithm, heuristic, length, optimal, nodes, expanded, max_frontier: frontier, seconds, reason = "" }) {
  const name = make("th", "", `${names[algorithm] ?? algorithm} `, make("small", "", heuristic ?? ""));
  name.scope = "row";
  if (length === undefined && nodes === 0) {
    const why = make("td", "reason", sentence(reason));
    why.colSpan = 5;
    return make("tr", "", name, why);
  }
  const moves = length === undefined ? [make("small", "", "gave up")] : [`${number(length)} `, make("small", "", optimal ? "shortest" : "")];
  // The bar is logarithmic, and full at a hundred million.
  const generated = vary(make("td", "bar", number(nodes)), { share: Math.min(1, Math.log10(nodes + 1) / 8) });
  const counts = [expanded, frontier].map((n) => make("td", "", n === undefined ? "–" : number(n)));
  return make("tr", "", name, make("td", "", ...moves), generated, ...counts, make("td", "", time(seconds)));
}

/** @param {Session} session */
export function setUpComparison(session) {
  /** @type {AbortController|undefined} */
  let running;
  const note = element("compare-note");

  function stop() {
    running?.abort();
    running = undefined;
    element("compare").textContent = "Compare";
    if (element("trials").childElementCount === 0) note.textContent = invitation;
  }

  /** @param {api.Puzzle} puzzle */
  async function run(puzzle) {
    stop();
    const mine = (running = new AbortController());
    element("compare").textContent = "Stop";
    element("trials").replaceChildren();
    const caption = `From ${puzzle.board}, with ${time(seconds)} for each. The bars are logarithmic.`;
    note.textContent = caption;
    try {
      await api.compare({ ...puzzle, heuristics: [select("heuristic").value].filter(Boolean), time: seconds }, {
        queued: () => (note.textContent = "Waiting for a turn…"),
        trial(trial) {
          note.textContent = caption;
          const first = element("trials").childElementCount === 0;
          element("trials-frame").hidden = false;
          element("trials").append(rowOf(trial));
          if (first) element("comparison").scrollIntoView({ block: "start", behavior: calm() ? "auto" : "smooth" });
        },
      }, mine.signal);
      say("The comparison is complete.");
    } catch (error) {
      if (!mine.signal.aborted) complain(error, element("compare"));
    }
    if (running === mine) stop();
  }

  session.on("load", () => {
    stop();
    element("comparison").hidden = session.puzzle.kind !== "tiles";
    element("trials-frame").hidden = true;
    note.textContent = invitation;
  });
  onClick("compare", () => (running ? stop() : run(session.position.asPuzzle())));
}

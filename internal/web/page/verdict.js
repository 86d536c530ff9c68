// Saying why a board cannot be solved, and offering what would mend it.

import * as api from "./api.js";
import { element, make } from "./dom.js";
import { correct } from "./editor.js";
import { chosenGoal, prepare } from "./game.js";
import { boardOf, wordsOf } from "./grid.js";
import { say } from "./notice.js";
import { sentence } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Game} from "./game.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<string, string>} */
const goals = { last: "Aim for gap last", first: "Aim for gap first", snail: "Aim for the snail" };

/** @param {Session} session @param {Board} board */
export function setUpVerdict(session, board) {
  /** @param {string} text @param {boolean} primary @param {() => unknown} action */
  function fix(text, primary, action) {
    const button = make("button", primary ? "primary" : "", text);
    button.addEventListener("click", () => session.act(action));
    return button;
  }

  /** Another goal is for this board alone. @param {string} goal */
  async function aim(goal) {
    const { puzzle, start } = await prepare({ ...session.puzzle, goal });
    session.edit({ puzzle, start, brought: { chosen: chosenGoal(session.game), alike: false }, verdict: undefined, guide: undefined });
    board.root.focus();
  }

  /** The new game has the old one's moves, since no label makes a move illegal. @param {string} text */
  async function replace(text) {
    const { puzzle, moves, at, picture, sight, brought } = session.game;
    session.open({ ...(await prepare({ ...puzzle, board: text })), moves, at, picture, sight, brought });
    board.root.focus();
  }

  /** @param {Game} game */
  function show({ puzzle, start, verdict, copied, sight }) {
    const { solvable, proof = "", swap = [], reachable = [] } = verdict ?? {};
    element("verdict").hidden = solvable !== false;
    element("solver").hidden = solvable === false;
    const swapped = swap.map((label) => start.pieces.findIndex((piece) => piece.label === label));
    // A board that may have been miscopied is to be checked, not made solvable.
    board.mark("suspect", copied ? [] : swapped);
    if (solvable !== false) return;

    // A picture's pieces have their labels from the goal, so no other goal would put that picture together.
    const fixes = sight?.whole ? [] : reachable.map((goal) => fix(goals[goal], false, () => aim(goal)));
    if (swapped.length > 0) {
      const words = wordsOf(puzzle.board);
      const [a, b] = swapped.map((id) => start.pieces[id].cells[0]);
      const text = boardOf(session.position.grid, words.with(a, words[b]).with(b, words[a]));
      fixes.unshift(fix(`Swap ${swap[0]} and ${swap[1]}`, !copied, () => replace(text)));
    }
    if (copied) fixes.unshift(fix(`Check the ${puzzle.kind}`, true, () => correct(session)));
    element("fixes").replaceChildren(...fixes);
    const advice = copied && "First check it against its source, as one slip in copying is enough.";
    element("verdict-reason").textContent = [advice, proof && sentence(proof)].filter(Boolean).join(" ");
    say(`This board cannot be solved. ${element("verdict-reason").textContent}`);
  }

  /** @type {unknown[]} */
  let shown = [];
  session.on("change", () => {
    const { start, verdict } = session.game;
    if (start !== shown[0] || verdict !== shown[1]) show(session.game);
    shown = [start, verdict];
  });
  session.on("load", async () => {
    const { puzzle, start, verdict } = session.game;
    shown = [];
    if (puzzle.kind !== "tiles" || verdict?.solvable || verdict?.proof) return;
    const found = await api.check(puzzle).catch(() => undefined); // a search would say so too
    if (found && session.game.start === start) session.amend({ verdict: found });
  });
}

// Saying why a board cannot be solved or may have been misread, and offering what would mend it.

import * as api from "./api.js";
import { element, make } from "./dom.js";
import { prepare } from "./game.js";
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

  /** The moves are kept, since no label makes a move illegal. @param {api.Puzzle} puzzle */
  async function mend(puzzle) {
    const { puzzle: mended, start } = await prepare(puzzle);
    session.edit({ puzzle: mended, start, verdict: undefined, doubt: undefined, guide: undefined });
    board.root.focus();
  }

  /** @param {Game} game */
  function show({ puzzle, start, verdict, doubt, copied }) {
    const { solvable, proof = "", swap = [], reachable = [] } = verdict ?? {};
    const unsolvable = solvable === false;
    element("verdict").hidden = !unsolvable && !doubt;
    element("solver").hidden = unsolvable;
    const swapped = swap.map((label) => start.pieces.findIndex((piece) => piece.label === label));
    // A board that may have been misread is to be checked, not made solvable.
    board.mark("suspect", doubt ? start.pieces.flatMap(({ cells }, id) => (doubt.cells.includes(cells[0]) ? [id] : [])) : copied ? [] : swapped);
    if (!unsolvable && !doubt) return;

    const fixes = reachable.map((goal) => fix(goals[goal], false, () => mend({ ...puzzle, goal })));
    if (swapped.length > 0) {
      const words = wordsOf(puzzle.board);
      const [a, b] = swapped.map((id) => start.pieces[id].cells[0]);
      const text = boardOf(session.position.grid, words.with(a, words[b]).with(b, words[a]));
      fixes.unshift(fix(`Swap ${swap[0]} and ${swap[1]}`, !copied, () => mend({ ...puzzle, board: text })));
    }
    if (!unsolvable) fixes.unshift(fix("They are right", false, () => session.edit({ doubt: undefined })));
    if (copied && puzzle.kind === "tiles") fixes.unshift(fix("Check the tiles", true, () => element("arrange").click()));
    element("fixes").replaceChildren(...fixes);
    element("verdict-title").textContent = unsolvable ? "This board cannot be solved" : "Some tiles may have been misread";
    element("verdict-reason").textContent = [
      doubt && `The outlined tiles are in doubt. ${sentence(doubt.reason)}`,
      unsolvable && copied && "First check it against its source, as one slip in copying is enough.",
      proof && sentence(proof),
    ].filter(Boolean).join(" ");
    say(`${element("verdict-title").textContent}. ${element("verdict-reason").textContent}`);
  }

  /** @type {unknown[]} */
  let shown = [];
  session.on("change", () => {
    const { start, verdict, doubt } = session.game;
    if ([start, verdict, doubt].some((part, i) => part !== shown[i])) show(session.game);
    shown = [start, verdict, doubt];
  });
  session.on("load", async () => {
    const { puzzle, start, verdict } = session.game;
    shown = [];
    if (puzzle.kind !== "tiles" || verdict?.solvable || verdict?.proof) return;
    const found = await api.check(puzzle).catch(() => undefined); // a search would say so too
    if (found && session.game.start === start) session.amend({ verdict: found });
  });
}

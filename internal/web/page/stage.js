// Showing the session: the board, the count, and the next moves on the pieces that make them.

import { element, enable, make, onClick, select } from "./dom.js";
import { say } from "./notice.js";
import { arrows, count, number, spoken } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<string, string|undefined>} */
const names = { last: "gap last", first: "gap first", snail: "snail", klotski: "Klotski", "rush-hour": "Rush Hour", free: "free rules" };

const help = {
  tiles: "Click a tile in line with the gap, swipe, or use the arrow keys.",
  blocks: "Drag a piece, or choose one and use the arrow keys. Bring the red one to the dashed outline.",
  byShape: "Any piece of the right shape will do.",
  gates: "Only the pieces written on a gate may cross it.",
};

/** The next moves that are drawn on the board. Bare numbers would look like tiles. */
const turns = ["1st", "2nd", "3rd"];

/** @param {Session} session @param {Board} board */
export function setUpStage(session, board) {
  let shownAt = 0;

  session.on("load", () => {
    const { puzzle, grid, start } = session;
    const { walls, gateways, pieces, homes } = start;
    const byShape = puzzle.goal_means === "any-like-piece";
    board.draw({ kind: puzzle.kind, grid, walls, gateways, pieces, homes, byShape });
    // With one gap an arrow key says which tile is meant, so Tab need not visit them all.
    const oneGap = puzzle.kind === "tiles" && grid.width * grid.height - start.walls.length - start.pieces.length === 1;
    for (const button of board.buttons) button.tabIndex = oneGap ? -1 : 0;
    element("about").textContent = `${grid.width} × ${grid.height} · ${names[puzzle.rules ?? puzzle.goal ?? ""] ?? "own goal"}`;
    element("help").textContent = [help[puzzle.kind], byShape && help.byShape, gateways && help.gates].filter(Boolean).join(" ");
    say(`New board, ${grid.width} by ${grid.height}.`);
    shownAt = session.at;
  });

  session.on("change", () => {
    const { at, line, length, solved } = session;
    const backwards = at < shownAt;
    const step = Math.abs(at - shownAt) === 1 ? line[Math.min(at, shownAt)] : undefined;
    shownAt = at;
    board.place(session.pieces());
    board.root.classList.toggle("solved", solved);
    if (step) {
      const pace = session.plan?.shown ? Number(select("speed").value) * 0.8 : Infinity;
      if (!board.buttons[step.pieces[0]].classList.contains("lifted")) { // or the user has carried it there
        board.glide(step.pieces, step.path, backwards, Math.min(pace, 90 + 70 * step.path.length));
      }
      const labels = step.pieces.map((id) => board.scene.pieces[id].label).join(" and ");
      say(solved ? `Solved in ${count(length, "move")}.` : `${backwards ? "Took back " : ""}${labels} ${spoken(step.path)}.`);
    }
    element("count").textContent = number(length);
    element("count-unit").textContent = length === 1 ? "move" : "moves";
    element("solved").hidden = !solved;
    element("rows").textContent = readRows(board);
    enable("undo", at > 0);
    enable("restart", at > 0);
    enable("redo", at < session.end);
    showCues(session, board);
  });

  onClick("undo", () => session.act(() => session.go(session.at - 1)));
  onClick("redo", () => session.act(() => session.go(Math.min(session.at + 1, session.end))));
  onClick("restart", () => session.act(() => session.go(0)));
}

/** @param {Session} session @param {Board} board */
function showCues({ ahead, plan }, board) {
  for (const cue of board.root.querySelectorAll(".cue")) cue.remove();
  board.mark("next", ahead[0]?.pieces ?? []);
  ahead.slice(0, turns.length).forEach(({ pieces, path }, i) => {
    const button = board.buttons[pieces[0]];
    const text = plan?.shown ? `${turns[i]} ${arrows(path)}` : arrows(path);
    if (!button.querySelector(".cue")) button.append(make("b", i === 0 ? "cue first" : "cue", text));
  });
}

/** Returns the board in words, for a screen reader. @param {Board} board */
function readRows({ scene: { grid, walls, gateways = [], pieces } }) {
  const words = Array(grid.width * grid.height).fill("gap");
  for (const cell of walls) words[cell] = "wall";
  for (const { label, cells } of gateways) words[cells[0]] = `gate for ${[...label].join(" and ")}`;
  for (const { label, cells } of pieces) for (const cell of cells) words[cell] = label;
  return grid.rows(words).map((row, y) => `Row ${y + 1}: ${row.join(", ")}.`).join(" ");
}

// Showing the session: the board, the count, and the next moves on the pieces that make them.

import { element, enable, make, onClick, select } from "./dom.js";
import { redo, undo } from "./game.js";
import { namesIn, travel } from "./grid.js";
import { dismiss, say } from "./notice.js";
import { paint } from "./photo.js";
import { arrows, count, describe, number, spoken } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */

const help = {
  tiles: "Click a tile in line with the gap, swipe, or use the arrow keys.",
  blocks: "Drag a piece, or choose one and use the arrow keys.",
  one: "Bring the red one to the dashed outline.",
  several: "Bring each red one to the dashed outline with its name.",
  byShape: "Any piece of the right shape will do.",
  gates: "Only the pieces written on a gate may cross it.",
};

/** The next moves that are drawn on the board. Bare numbers would look like tiles. */
const turns = ["1st", "2nd", "3rd"];

/** @param {Session} session @param {Board} board */
export function setUpStage(session, board) {
  let shownAt = 0;
  /** @type {unknown} */
  let painted;

  session.on("load", () => {
    const { puzzle, game: { at }, position } = session;
    const { grid, byShape, layout: { walls, gateways, pieces, homes } } = position;
    document.body.dataset.kind = puzzle.kind;
    board.draw(position);
    // With one gap an arrow key says which tile is meant, so Tab need not visit them all.
    const oneGap = puzzle.kind === "tiles" && grid.width * grid.height - walls.length - pieces.length === 1;
    for (const button of board.buttons) button.tabIndex = oneGap ? -1 : 0;
    element("about").textContent = describe(puzzle);
    const [groups, axes] = [puzzle.goal_means?.split("any-of ")[1], puzzle.along];
    const task = puzzle.kind === "blocks" && (homes.length > 1 ? help.several : help.one);
    element("help").textContent = [help[puzzle.kind], task, byShape && help.byShape, groups && `Within each of these groups, any piece will do: ${groups}.`,
      axes && `These keep to one axis: ${axes}.`, gateways && help.gates].filter(Boolean).join(" ");
    say(`New board, ${grid.width} by ${grid.height}.`);
    [shownAt, painted] = [at, null];
  });

  session.on("change", () => {
    const { entry, line, position, game: { at, picture } } = session;
    const { pieces, solved } = position;
    const length = session.lengthAt(at);
    const backwards = at < shownAt;
    const step = Math.abs(at - shownAt) === 1 ? line[Math.min(at, shownAt)] : undefined;
    shownAt = at;
    board.place(position);
    if (picture !== painted) paint(board, (painted = picture));
    board.root.classList.toggle("solved", solved);
    if (step) {
      const pace = session.guided ? Number(select("speed").value) * 0.8 : Infinity;
      if (!board.buttons[step.pieces[0]].classList.contains("lifted")) { // or the user has carried it there
        board.glide(step.pieces, step.path, backwards, Math.min(pace, 90 + 70 * step.path.length));
      }
      const labels = step.pieces.map((id) => pieces[id].label).join(" and ");
      say(solved ? `Solved in ${count(length, "move")}.` : `${backwards ? "Took back " : ""}${labels} ${spoken(step.path)}.`);
    }
    element("count").textContent = number(length);
    element("count-unit").textContent = length === 1 ? "move" : "moves";
    element("solved").hidden = !solved;
    element("rows").textContent = readRows(board);
    enable("undo", Boolean(undo(entry)));
    enable("restart", at > 0);
    enable("redo", Boolean(redo(entry)));
    showCues(session, board);
  });

  /** @param {() => void} step */
  const stepping = (step) => () => {
    dismiss();
    session.dispatchEvent(new Event("move"));
    step();
  };
  onClick("undo", stepping(() => session.commit(undo(session.entry) ?? session.entry)));
  onClick("redo", stepping(() => session.commit(redo(session.entry) ?? session.entry)));
  onClick("restart", stepping(() => session.go(0)));
}

/** On a small tile a mark would hide the number, so only the next move has one, in the gap. @param {Session} session @param {Board} board */
function showCues({ ahead, guided }, board) {
  const small = board.root.clientWidth / board.position.grid.width < 56 && board.position.tiles;
  for (const cue of board.root.querySelectorAll(".cue")) cue.remove();
  board.mark("next", ahead[0]?.pieces ?? []);
  ahead.slice(0, small ? 1 : turns.length).forEach(({ pieces, path }, i) => {
    const button = board.buttons[pieces[0]];
    const text = guided ? `${turns[i]} ${arrows(path)}` : arrows(path);
    if (small) board.root.append(board.spot("cue", board.position.grid.shift(board.position.pieces[pieces[pieces.length - 1]].cells, travel(path)), make("span", "", arrows(path))));
    else if (!button.querySelector(".cue")) button.append(make("b", i === 0 ? "cue first" : "cue", text));
  });
}

/** Returns the board in words, for a screen reader. @param {Board} board */
function readRows({ position: { grid, pieces, layout: { walls, gateways = [] } } }) {
  const words = Array(grid.width * grid.height).fill("gap");
  for (const cell of walls) words[cell] = "wall";
  for (const { label, cells } of gateways) words[cells[0]] = `gate for ${namesIn(label, pieces).join(" and ")}`;
  for (const { label, cells } of pieces) for (const cell of cells) words[cell] = label;
  return grid.rows(words).map((row, y) => `Row ${y + 1}: ${row.join(", ")}.`).join(" ");
}

// Entering a board of tiles: by typing or tapping its labels in reading order, or by dragging tiles.
// A draft is the word on each cell.

import { element, make } from "./dom.js";
import { arrowKeys, boardOf, travel } from "./grid.js";
import { say, tell } from "./notice.js";
import { paint } from "./photo.js";
import { track } from "./pointer.js";

/** @import {Bench, Tool} from "./editor.js" */

/** A keypad with more keys than this would not fit under the board. */
const mostKeys = 36;

/** @param {Bench<string[]>} bench @returns {Tool<string[]>} */
export function arranger({ session, board, signal, draft, change, undo }) {
  const { position, puzzle, game: { start: { walls, homes }, picture, doubt, start } } = session;
  const { grid } = position;
  const ofGame = position.words();
  const gap = ofGame[position.owners.indexOf(-1)];
  const labels = [...new Set(position.pieces.map(({ label }) => label))].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const doubted = start.pieces.filter(({ cells }) => doubt?.cells.includes(cells[0])).map(({ label }) => label);
  const open = ofGame.flatMap((_, cell) => (walls.includes(cell) ? [] : [cell]));
  /** The cell that the next label goes to, what has been typed of that, and the cell of a tile that was tapped. */
  let [cursor, typed, chosen] = [open[0], "", -1];
  /** The cells that have been typed in a row. @type {number[]} */
  let entered = [];
  const cellOf = (/** @type {number} */ id) => board.scene.pieces[id].cells[0];

  /** The pieces are in reading order, which is then the order of Tab. @param {string[]} words */
  function draw(words, focus = -1) {
    const inside = board.root.contains(document.activeElement);
    const pieces = open.filter((cell) => words[cell] !== gap).map((cell) => ({ label: words[cell], cells: [cell] }));
    const ids = (/** @type {(piece: typeof pieces[0]) => boolean} */ test) => pieces.flatMap((piece, id) => (test(piece) ? [id] : []));
    board.draw({ kind: "tiles", grid, walls, pieces, homes });
    paint(board, picture);
    board.mark("suspect", ids(({ label }) => doubted.includes(label)));
    board.mark("chosen", ids(({ cells }) => cells[0] === chosen));
    if (cursor !== undefined) board.root.append(board.spot(typed ? "cursor typing" : "cursor", [cursor], make("span", "", typed)));
    if (inside) (board.buttons[ids(({ cells }) => cells[0] === focus)[0]] ?? board.root).focus({ preventScroll: true });
  }

  /** @param {number} from @param {number} to */
  function swap(from, to) {
    const words = draft();
    chosen = -1;
    if (open.includes(to)) change(words.with(to, words[from]).with(from, words[to]));
    draw(draft(), to);
    if (open.includes(to)) say(`${words[from] === gap ? "The gap" : words[from]} is at ${grid.describe(to)}.`);
  }

  /** Puts a label under the cursor, and moves that on. @param {string} label */
  function enter(label) {
    const [words, to] = [draft(), cursor];
    const from = open.find((cell) => words[cell] === label && cell >= to) ?? open.find((cell) => words[cell] === label && !entered.includes(cell));
    typed = "";
    if (to === undefined || from === undefined) {
      draw(words);
      return tell(to === undefined ? "Every cell is filled. Choose a tile to go on from there, or press Done." : `${label === gap ? "The gap" : label} has been entered already.`);
    }
    [cursor, entered] = [open[open.indexOf(to) + 1], [...entered, to]];
    swap(from, to);
    return draw(draft());
  }

  /** A label is entered as soon as no longer one begins with it. @param {string} key */
  function type(key) {
    const starting = (/** @type {string} */ text) => labels.filter((label) => label.toLowerCase().startsWith(text.toLowerCase()));
    const exact = () => labels.find((label) => label.toLowerCase() === typed.toLowerCase());
    if (typed && starting(typed + key).length === 0) {
      const label = exact();
      if (label) enter(label);
      typed = "";
    }
    if (starting(typed + key).length > 0) typed += key;
    else if ("0_.".includes(key)) enter(gap);
    const label = exact();
    if (label && starting(typed).length === 1) enter(label);
    else draw(draft());
  }

  track(board.root, board, {
    tap({ id, to }) {
      const cell = id < 0 ? grid.cell(to) : cellOf(id);
      if (chosen >= 0 && chosen !== cell) return swap(chosen, cell);
      if (open.includes(cell)) [cursor, entered, typed] = [cell, [], ""];
      chosen = id < 0 || chosen === cell ? -1 : cell;
      if (chosen >= 0) say("Chosen. Type its label, or choose the tile to swap it with.");
      return draw(draft(), cell);
    },
    drag: ({ id, by }) => id >= 0 && board.hold(id, by),
    drop: ({ id, to }) => id >= 0 && swap(cellOf(id), grid.cell(to)),
    cancel: ({ id }) => id >= 0 && board.hold(id),
  }, signal);
  addEventListener("keydown", (event) => {
    const [id, letter] = [board.pieceOf(event), arrowKeys[event.key]];
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (letter && id >= 0) {
      swap(cellOf(id), grid.shift([cellOf(id)], travel(letter))[0]);
    } else if (event.key === "Backspace") {
      if (!typed && entered.length > 0) [cursor, entered] = [entered[entered.length - 1], entered.slice(0, -1)], undo();
      typed = "";
      draw(draft());
    } else if (event.key === "Enter" && !onButton) {
      type(" ");
      if (cursor === undefined || cursor === open.at(-1)) element("editor-done").click();
    } else if (event.key.length === 1 && (event.key !== " " || typed || !onButton)) {
      type(event.key);
    } else {
      return;
    }
    event.preventDefault();
  }, { signal });

  element("keypad").hidden = labels.length >= mostKeys;
  element("keypad").replaceChildren(...[...labels, gap].map((label) => {
    const key = make("button", "", label === gap ? "gap" : label);
    key.addEventListener("click", () => enter(label));
    return key;
  }));

  return {
    key: `${grid.size} ${walls} ${ofGame.toSorted()}`,
    title: "Enter the tiles",
    help: "Type or tap the labels row by row, with 0 for the gap. Or drag a tile onto another cell, or move one with the arrow keys.",
    clearText: "In order",
    ofGame,
    draw,
    cleared(words) {
      const rest = words.filter((_, cell) => open.includes(cell));
      const take = (/** @type {string} */ label) => rest.splice(rest.indexOf(label), 1)[0];
      const wanted = new Map([...homes.map(({ label, cells }) => [cells[0], take(label)]), ...start.gaps.map((cell) => [cell, take(gap)])].map(([cell, word]) => [Number(cell), String(word)]));
      [cursor, entered] = [open[0], []];
      return words.map((word, cell) => (open.includes(cell) ? wanted.get(cell) ?? rest.shift() ?? word : word));
    },
    result: (words) => ({ ...puzzle, board: boardOf(grid, words) }),
  };
}

// Building a layout of Klotski or Rush Hour by dragging pieces. It only keeps pieces from
// overlapping; the server judges the result.

import { fixtures, gateLabel, wallLabel } from "./board.js";
import { element, input, make, vary } from "./dom.js";
import { arrowKeys, Grid, separator, travel } from "./grid.js";
import { say, tell } from "./notice.js";
import { track } from "./pointer.js";

/** @import {Piece} from "./api.js" */
/** @import {Bench, Tool} from "./editor.js" */
/** @import {Point} from "./grid.js" */

/** @typedef {{w: number, h: number, label?: string}} Shape */
/** Walls and gates are pieces here. The home is the red piece's. @typedef {{size: string, pieces: Piece[], home: Piece, anyLike: boolean}} Draft */

const wall = { w: 1, h: 1, label: wallLabel };
const gate = { w: 1, h: 1, label: gateLabel };

/** What comes in each box: a board with only the red piece, and the other shapes. @type {Record<string, {title: string, bare: Draft, shapes: Shape[]}>} */
const kits = {
  klotski: {
    title: "Build a Klotski layout",
    bare: { size: "4x5", pieces: [{ label: "A", cells: [1, 2, 5, 6] }], home: { label: "A", cells: [13, 14, 17, 18] }, anyLike: false },
    shapes: [{ w: 1, h: 1 }, { w: 2, h: 1 }, { w: 1, h: 2 }, { w: 2, h: 2 }, wall, gate],
  },
  "rush-hour": {
    title: "Build a Rush Hour layout",
    bare: { size: "6x6", pieces: [{ label: "A", cells: [12, 13] }], home: { label: "A", cells: [16, 17] }, anyLike: false },
    shapes: [{ w: 2, h: 1 }, { w: 3, h: 1 }, { w: 1, h: 2 }, { w: 1, h: 3 }, wall, gate],
  },
};

/** Names for new pieces, without those that may mean the red car. */
const names = [..."BCDEFGHIJKLMNOPQSTUVWYZ"];

/** Returns the layout in play if it is of the same game, and otherwise an empty one. @param {Bench<Draft>["session"]} session @param {string} rules @returns {Draft} */
function draftOf({ puzzle, position, game: { start: { size, walls, gateways = [], homes } } }, rules) {
  if (puzzle.rules !== rules || homes.length !== 1) return kits[rules].bare;
  const pieces = [
    ...position.pieces,
    ...walls.map((cell) => ({ label: wallLabel, cells: [cell] })),
    ...gateways.map(({ cells }) => ({ label: gateLabel, cells })),
  ];
  return { size, pieces, home: homes[0], anyLike: puzzle.goal_means === "any-like-piece" };
}

/** @param {Bench<Draft>} bench @param {string} rules @returns {Tool<Draft>} */
export function builder({ session, board, signal, draft, change }, rules) {
  const kit = kits[rules];
  let { grid, pieces } = board.scene;
  const anyLike = input("any-like");
  anyLike.addEventListener("change", () => change({ ...draft(), anyLike: anyLike.checked }), { signal });
  const ghost = make("div", "spot ghost");

  /** @param {Draft} drafted */
  function draw(drafted) {
    const { label, cells } = drafted.home;
    [grid, pieces, anyLike.checked] = [new Grid(drafted.size), drafted.pieces, drafted.anyLike];
    // The red car leaves by whichever row it is in.
    const row = grid.point(pieces.find((piece) => piece.label === label)?.cells[0] ?? 0).y;
    const home = { label, cells: rules === "rush-hour" && grid.box(cells).h === 1 ? grid.shift(cells, { x: 0, y: row - grid.point(cells[0]).y }) : cells };
    board.draw({ kind: "blocks", grid, walls: [], pieces, homes: [home], byShape: anyLike.checked });
  }

  /** @param {Piece[]} next @param {number} focus */
  function show(next, focus) {
    change({ ...draft(), pieces: next });
    board.buttons[focus]?.focus({ preventScroll: true });
  }

  /** @param {number[]} cells @param {number} except */
  const free = (cells, except = -1) => cells.every((cell) => cell >= 0 && pieces.every((piece, id) => id === except || !piece.cells.includes(cell)));

  /** @param {Shape} shape @param {Point} corner */
  const cellsAt = ({ w, h }, { x, y }) => Array.from({ length: w * h }, (_, i) => grid.cell({ x: x + (i % w), y: y + Math.floor(i / w) }));

  /** @param {Shape} shape @param {Point} centre */
  const cellsAround = (shape, { x, y }) => cellsAt(shape, { x: Math.round(x - shape.w / 2), y: Math.round(y - shape.h / 2) });

  /** @param {Shape} shape @param {number[]|undefined} cells */
  function add(shape, cells) {
    const label = shape.label ?? names.find((name) => pieces.every((piece) => piece.label !== name));
    if (!cells || !label || !free(cells)) return tell("There is no room for that piece.");
    show([...pieces, { label, cells }], pieces.length);
    return say(`Added at ${grid.describe(cells[0])}.`);
  }

  /** Moves a piece if there is room, and reports whether there was. @param {number} id @param {Point} by */
  function shift(id, by) {
    const cells = grid.shift(pieces[id].cells, { x: Math.round(by.x), y: Math.round(by.y) });
    if (!free(cells, id)) return false;
    show(pieces.with(id, { ...pieces[id], cells }), id);
    say(`Moved to ${grid.describe(cells[0])}.`);
    return true;
  }

  /** @param {number} id */
  function remove(id) {
    if (pieces[id].label === draft().home.label) return tell("The red piece has to stay.");
    show(pieces.toSpliced(id, 1), Math.max(0, id - 1));
    return say("Removed.");
  }

  const release = (/** @type {{id: number}} */ { id }) => {
    if (id >= 0) board.hold(id);
    board.mark("leaving", []);
  };
  track(board.root, board, {
    tap: ({ id }) => board.buttons[id]?.focus(),
    drag({ id, by, to }) {
      if (id >= 0) board.hold(id, by);
      board.mark("leaving", grid.cell(to) < 0 ? [id] : []);
    },
    drop(grip) {
      release(grip);
      if (grip.id >= 0 && !shift(grip.id, grip.by) && grid.cell(grip.to) < 0) remove(grip.id);
    },
    cancel: release,
  }, signal);
  board.root.addEventListener("keydown", (event) => {
    const [id, letter] = [board.pieceOf(event), arrowKeys[event.key]];
    if (id < 0 || (!letter && event.key !== "Delete" && event.key !== "Backspace")) return;
    event.preventDefault();
    if (!letter) remove(id);
    // A piece hops over whatever is in its way.
    else for (let n = 1; n < Math.max(grid.width, grid.height) && !shift(id, travel(letter.repeat(n))); n++);
  }, { signal });

  element("palette").hidden = element("goal-means").hidden = false;
  element("palette").replaceChildren(...kit.shapes.map((shape) => {
    const fixture = fixtures[shape.label ?? ""];
    const button = make("button", "", vary(make("span", fixture ?? ""), { w: shape.w, h: shape.h }));
    button.setAttribute("aria-label", fixture ? `Add a ${fixture}` : `Add a piece ${shape.w} wide and ${shape.h} high`);
    track(button, board, {
      tap: () => add(shape, Array.from({ length: grid.width * grid.height }, (_, cell) => cellsAt(shape, grid.point(cell))).find((cells) => free(cells))),
      drag({ to }) {
        board.root.append(vary(ghost, { x: to.x - shape.w / 2, y: to.y - shape.h / 2, w: shape.w, h: shape.h }));
      },
      drop({ to }) {
        ghost.remove();
        if (grid.cell(to) >= 0) add(shape, cellsAround(shape, to));
      },
      cancel: () => ghost.remove(),
    }, signal);
    return button;
  }));

  return {
    key: rules,
    title: kit.title,
    help: "Drag pieces onto the board, around it, or off it. The arrow keys move a piece, and Delete removes it. Only red pieces may cross a gate.",
    clearText: "Clear",
    ofGame: draftOf(session, rules),
    draw,
    cleared: (drafted) => ({ ...drafted, pieces: drafted.pieces.filter(({ label }) => label === drafted.home.label) }),
    result() {
      const symbols = Array(grid.width * grid.height).fill(".");
      for (const { label, cells } of pieces) for (const cell of cells) if (label !== gateLabel) symbols[cell] = label;
      const [home] = board.scene.homes;
      const place = (/** @type {number[]} */ cells) => `${grid.box(cells).y} ${grid.box(cells).x}`;
      const reds = pieces.filter((piece) => board.suits(piece, home)).map((piece) => piece.label);
      return {
        kind: "blocks", board: grid.rows(symbols).map((row) => row.join(separator(pieces))).join("/"), goal: `${home.label} ${place(home.cells)}`, rules, metric: session.puzzle.metric,
        gates: pieces.filter((piece) => piece.label === gateLabel).flatMap(({ cells }) => reds.map((red) => `${red} ${place(cells)}`)).join(", "),
        goal_means: anyLike.checked ? "any-like-piece" : undefined,
      };
    },
  };
}

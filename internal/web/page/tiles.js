// The ways to get a board of tiles, and its size, goal and metric.

import * as api from "./api.js";
import { arrange } from "./arranger.js";
import { element, form, input, onClick, onSubmit, select, showStage, textarea } from "./dom.js";
import { brought, separateAlike } from "./goal.js";
import { wordsOf } from "./grid.js";
import { complain, tell } from "./notice.js";
import * as photo from "./photo.js";

/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */

const sides = /** @type {const} */ (["width", "height"]);

const ownGoal = () => select("goal").value === "own";

/** Returns what the controls ask for. A goal that is a board has its own size. */
const setting = (goal = ownGoal() ? input("goal-text").value : select("goal").value) => ({
  kind: /** @type {const} */ ("tiles"),
  size: /^(last|first|snail)$/.test(goal) ? `${input("width").value}x${input("height").value}` : undefined,
  goal,
  metric: select("tile-metric").value,
});

/** Loads a new board as the controls ask. @param {Session} session @param {number} [length] */
export async function scramble(session, length, wanted = setting()) {
  const { size, board } = await api.scramble({ ...wanted, length });
  await session.load({ ...wanted, size, board });
}

/** @param {Session} session @param {Board} board */
export function setUpTiles(session, board) {
  /** Returns the setting for a board from outside, which owes nothing to the goal that the last one brought. */
  const fresh = () => setting(brought(session)?.chosen);

  function repaint() {
    photo.paint(board);
    element("picture-drop").hidden = !photo.hasPicture();
  }

  session.on("load", () => {
    const { puzzle, grid, start } = session;
    element("tile-setup").hidden = puzzle.kind !== "tiles";
    if (puzzle.kind !== "tiles") return;
    for (const side of sides) {
      // The board for a new width may arrive while the height is being typed.
      if (input(side) !== document.activeElement) input(side).value = String(grid[side]);
    }
    select("goal").value = puzzle.goal === start.goal ? "own" : puzzle.goal ?? "last";
    select("tile-metric").value = puzzle.metric ?? "single";
    input("goal-text").value = start.goal;
    element("goal-form").hidden = !ownGoal();
    repaint();
  });

  for (const side of sides) {
    input(side).addEventListener("change", () => {
      if (!input(side).reportValidity()) return;
      const wanted = fresh().size ? fresh() : setting("last");
      session.act(() => scramble(session, 0, wanted));
    });
  }
  select("goal").addEventListener("change", () => {
    element("goal-form").hidden = !ownGoal();
    const { goal } = setting();
    if (!ownGoal()) session.act(() => aim(goal));
  });
  onSubmit("goal-form", () => session.act(() => aim(input("goal-text").value)));

  /** Keeps the board if it has the tiles that a goal needs, and otherwise makes one that has. @param {string} goal */
  async function aim(goal) {
    const puzzle = { ...(await session.now()), goal };
    await session.load(puzzle).catch(async () => {
      await scramble(session);
      tell("That goal has other tiles than the board had, so this is a new board.");
    });
    session.bring();
  }

  select("tile-metric").addEventListener("change", () => {
    const { metric } = setting();
    session.act(() => session.load({ ...session.puzzle, metric }, { moves: session.moves(session.at) }));
  });
  onClick("scramble", () => session.act(async () => {
    await scramble(session, Number(select("depth").value));
    showStage();
  }));
  onClick("arrange", () => session.act(() => arrange(session)));

  /** @param {Partial<api.Puzzle> & {board: string}} pasted */
  async function enter(pasted) {
    const wanted = fresh();
    await session.load({ ...wanted, size: undefined, ...pasted });
    session.bring(session.start.own_goal && wanted.goal);
    showStage();
  }
  onSubmit("tile-form", () => session.act(async () => {
    await enter({
      board: textarea("tile-text").value, size: input("tile-size").value.trim(), gap: input("tile-gap").value.trim(), input: input("tile-input").value.trim(),
    });
    form("tile-form").reset(); // or its fields would apply to the next board
  }));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (text && !typing && session.puzzle.kind === "tiles") session.act(() => enter({ board: text }));
  });

  onSubmit("picture-form", () => session.act(async () => {
    const [wholeFile, scrambledFile] = ["whole", "scrambled"].map((id) => input(id).files?.[0]);
    if (!wholeFile) return;
    const whole = await photo.open(wholeFile);
    if (scrambledFile) await read(whole, await photo.open(scrambledFile));
    else await separateAlike(session);
    photo.keep(whole);
    repaint();
    showStage();
  }));
  onClick("picture-drop", () => session.act(async () => {
    await separateAlike(session);
    photo.keep();
    repaint();
    element("picture-use").focus();
  }));

  /** @param {HTMLCanvasElement} whole @param {HTMLCanvasElement} scrambled */
  async function read(whole, scrambled) {
    const wanted = fresh();
    const request = new FormData();
    request.set("size", wanted.size ?? "");
    request.set("goal", wanted.goal);
    request.set("reference", await photo.encode(whole));
    request.set("image", await photo.encode(scrambled));
    const match = await api.picture(request);
    // Pieces that look alike share a label, and need the goal that says so.
    const labels = wordsOf(match.goal);
    const alike = new Set(labels).size < labels.length;
    await session.load({ ...wanted, size: match.size, board: match.board, goal: alike ? match.goal : wanted.goal });
    session.bring(alike ? wanted.goal : undefined, alike);
    if (!match.reason) return;
    board.mark("suspect", session.start.pieces.flatMap((piece, id) => (match.unsure.includes(piece.cells[0]) ? [id] : [])));
    complain(`${match.reason}. The doubtful tiles are outlined, and Arrange can mend them`);
  }
}

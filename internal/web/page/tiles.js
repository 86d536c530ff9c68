// The ways to get a board of tiles, and its size, goal and metric.

import * as api from "./api.js";
import { ask, element, form, input, make, onChoose, onClick, onSubmit, select, showStage, textarea } from "./dom.js";
import { prepare } from "./game.js";
import { changeMetric } from "./metric.js";

/** @import {Session} from "./session.js" */

const sides = /** @type {const} */ (["width", "height"]);
const mostOnASide = 20;

/** @param {string} [goal] */
export const isNamed = (goal = "") => /^(last|first|snail)$/.test(goal);

/** Returns the setting for a board from outside, which owes nothing to the goal that the last one brought. @param {Session} session */
export const freshSetting = ({ puzzle, game }) => ({ kind: /** @type {const} */ ("tiles"), goal: game.brought?.chosen ?? puzzle.goal ?? "last", metric: puzzle.metric });

/** @param {Partial<api.Puzzle>} wanted @param {number} [length] */
async function scrambled(wanted, length) {
  const { size, board } = await api.scramble({ ...wanted, length });
  return prepare({ ...wanted, kind: "tiles", size, board });
}

/** @param {Session} session */
export function setUpTiles(session) {
  /** Says that the user is writing a goal, which the menu then goes on showing. */
  let writing = false;
  for (const side of sides) select(side).append(...Array.from({ length: mostOnASide }, (_, i) => make("option", "", String(i + 1))));

  session.on("load", () => {
    writing = false;
    input("goal-text").value = session.game.start.goal;
  });
  session.on("change", () => {
    const { puzzle, position: { grid } } = session;
    element("tile-setup").hidden = puzzle.kind !== "tiles";
    if (puzzle.kind !== "tiles" || document.body.classList.contains("busy")) return;
    for (const side of sides) select(side).value = String(grid[side]);
    select("goal").value = writing || !isNamed(puzzle.goal) ? "own" : puzzle.goal ?? "last";
    select("tile-metric").value = puzzle.metric ?? "single";
    element("goal-form").hidden = select("goal").value !== "own";
  });

  for (const side of sides) {
    onChoose(side, () => {
      const [wanted, size] = [freshSetting(session), `${select("width").value}x${select("height").value}`];
      session.act(async () => session.open(await scrambled({ ...wanted, size, goal: isNamed(wanted.goal) ? wanted.goal : "last" })));
    });
  }
  onChoose("goal", (goal) => {
    writing = goal === "own";
    session.act(() => (writing ? undefined : aim(goal))).then(() => writing && input("goal-text").focus());
  });
  onSubmit("goal-form", () => session.act(() => aim(input("goal-text").value)));

  /** Keeps the game if the board has the tiles that a goal needs, and otherwise offers one that has. @param {string} goal */
  async function aim(goal) {
    const { metric, size } = session.puzzle;
    try {
      const { puzzle, start } = await prepare({ ...session.puzzle, goal });
      session.edit({ puzzle, start, brought: undefined, guide: undefined, verdict: undefined });
    } catch (misfit) {
      const game = await scrambled({ goal, metric, size: isNamed(goal) ? size : undefined }).catch(() => Promise.reject(misfit));
      if (await ask("That goal has other tiles than this board. Start a new board that fits it?", "New board")) session.open(game);
    }
  }

  onChoose("tile-metric", (metric) => changeMetric(session, metric));
  onClick("scramble", () => session.act(async () => {
    const { puzzle: { size, goal, metric }, brought } = session.game;
    session.open({ ...(await scrambled({ size, goal, metric }, Number(select("depth").value) || undefined)), brought });
    showStage();
  }));

  /** @param {Partial<api.Puzzle> & {board: string}} pasted */
  async function enter(pasted) {
    const wanted = freshSetting(session);
    const game = await prepare({ ...wanted, ...pasted, defaults: true });
    session.open({ ...game, copied: true, brought: game.puzzle.goal === wanted.goal ? undefined : { chosen: wanted.goal, alike: false } });
    showStage();
  }
  onSubmit("tile-form", () => session.act(async () => {
    await enter({
      board: textarea("tile-text").value, size: input("tile-size").value.trim(), gap: input("tile-gap").value.trim(), input: input("tile-input").value.trim(),
    });
    form("tile-form").reset(); // or its fields would apply to the next board
  }));
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.files.length ? "" : event.clipboardData?.getData("text");
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (text && !typing && session.puzzle.kind === "tiles") session.act(() => enter({ board: text }));
  });
}

// Scrambled boards of tiles, and their size, goal and metric.

import * as api from "./api.js";
import { ask, element, input, make, onChoose, onClick, onSubmit, select, showStage } from "./dom.js";
import { chosenGoal, isNamed, nextGoal, prepare } from "./game.js";
import { changeMetric } from "./metric.js";
import { sketchOf } from "./sketch.js";

/** @import {Session} from "./session.js" */

const sides = /** @type {const} */ (["width", "height"]);
const mostOnASide = 20;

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
    if (puzzle.kind !== "tiles" || session.busy) return;
    for (const side of sides) select(side).value = String(grid[side]);
    select("goal").value = writing || !isNamed(puzzle.goal) ? "own" : puzzle.goal ?? "last";
    select("tile-metric").value = puzzle.metric ?? "single";
    element("goal-form").hidden = select("goal").value !== "own";
  });

  for (const side of sides) {
    onChoose(side, () => {
      const [{ puzzle: { metric }, picture }, goal] = [session.game, chosenGoal(session.game)];
      const size = `${select("width").value}x${select("height").value}`;
      const whole = picture && { ...picture, part: undefined };
      session.act(async () => session.open({ ...(await scrambled({ size, metric, goal: isNamed(goal) ? goal : "last" })), picture: whole }));
    });
  }
  onChoose("goal", (goal) => {
    writing = goal === "own";
    session.act(() => (writing ? undefined : aim(goal))).then(() => writing && input("goal-text").focus());
  });
  onSubmit("goal-form", () => session.act(() => aim(input("goal-text").value)));

  /** Keeps the game if the board has the tiles that a goal needs, and otherwise offers one that has. @param {string} goal */
  async function aim(goal) {
    const { puzzle: { metric, size }, sight } = session.game;
    // The labels of a picture's pieces depend on the goal, so it must be read again.
    if (sight?.whole) return session.sketch({ ...sketchOf(session.game), sight: { ...sight, goal }, state: "reading" });
    try {
      const { puzzle, start } = await prepare({ ...session.puzzle, goal });
      session.edit({ puzzle, start, brought: undefined, guide: undefined, verdict: undefined });
    } catch (misfit) {
      const game = await scrambled({ goal, metric, size: isNamed(goal) ? size : undefined }).catch(() => Promise.reject(misfit));
      if (await ask("That goal has other tiles than this board. Start a new board that fits it?", "New board")) session.open(game);
    }
    return undefined;
  }

  onChoose("tile-metric", (metric) => changeMetric(session, metric));
  onClick("scramble", () => session.act(async () => {
    const { puzzle: { size, metric }, brought, picture } = session.game;
    const goal = nextGoal(session.game);
    session.open({ ...(await scrambled({ size, goal, metric }, Number(select("depth").value) || undefined)), brought, picture });
    showStage();
  }));
}

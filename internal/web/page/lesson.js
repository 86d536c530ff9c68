// Learning the beginner's method: its stages, each with a sentence, played on the user's own board.

import * as api from "./api.js";
import { element, enable, onClick, showStage } from "./dom.js";
import { say } from "./notice.js";
import { sentence } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */

/** Returns the stage that a lesson has reached, its number, and the moves left in it. @param {Session} session */
export function stageOf({ game: { guide, at }, guided }) {
  if (!guide?.lesson || !guided) return undefined;
  let end = guide.from;
  const index = guide.lesson.stages.findIndex(({ length }) => (end += length) > at);
  return { stage: guide.lesson.stages[index], index, all: guide.lesson.stages.length, left: end - at };
}

/** @param {Session} session @param {Board} board */
export function setUpLesson(session, board) {
  let asking = false;

  async function start() {
    const { position, key } = session;
    asking = true;
    try {
      const { stages = [], reason } = await api.solve({ ...position.asPuzzle(), method: "beginner" });
      if (reason) throw new Error(reason);
      const taught = stages.filter(({ length }) => length > 0);
      const moves = taught.flatMap(({ plan = [] }) => plan);
      if (key === session.key) session.amend({ guide: { from: session.game.at, lesson: { moves, stages: taught } } });
    } catch (error) {
      if (session.game.guide?.lesson) session.amend({ guide: undefined });
      throw error;
    } finally {
      asking = false;
    }
  }

  session.on("change", () => {
    const { game: { guide, start: { walls, pieces } }, position, puzzle } = session;
    const { stage, index = 0, all } = stageOf(session) ?? {};
    element("learn").hidden = puzzle.kind !== "tiles" || walls.length > 0 || pieces.length < position.owners.length - 1;
    enable("learn", !position.solved);
    element("lesson").hidden = !stage;
    const labels = stage?.cells.map((cell) => session.game.start.homes.find((home) => home.cells[0] === cell)?.label) ?? [];
    board.mark("taught", position.pieces.flatMap(({ label }, id) => (labels.includes(label) ? [id] : [])));
    if (stage && element("lesson-advice").textContent !== stage.advice) say(`${sentence(stage.name)} ${stage.advice}`);
    element("lesson-title").textContent = stage ? `Stage ${index + 1} of ${all}: ${stage.name}` : "";
    element("lesson-advice").textContent = stage?.advice ?? "";
    if (guide?.lesson && !session.guided && !asking) { // the user has gone their own way, so it goes on from there
      asking = true;
      session.act(start);
    }
  });
  onClick("learn", () => session.act(start).then(showStage));
}

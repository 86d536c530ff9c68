// Learning the beginner's method: its stages, each with its advice, played on the user's own board.

import * as api from "./api.js";
import { element, enable, make, onClick, showStage } from "./dom.js";
import { extend } from "./guide.js";
import { say } from "./notice.js";
import { sentence } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Guide} from "./guide.js" */
/** @import {Session} from "./session.js" */

/** @param {Session} session @param {Board} board */
export function setUpLesson(session, board) {
  let asking = false;
  /** The stages that are drawn, and the one that is shown. */
  let [drawn, current] = ["", -1];

  /** Asks for the method from the current position. Stages that are done still count, so their numbers stay. @param {Guide} guide */
  async function teach(guide) {
    const { position, id, game } = session;
    asking = true;
    try {
      const { stages = [], reason } = await api.solve({ ...position.asPuzzle(), method: "beginner" });
      if (reason) throw new Error(reason);
      const taught = extend(guide, position, stages.map(({ plan = [] }) => plan));
      const wanted = session.id === id && session.game.start === game.start && Boolean(session.game.guide) === Boolean(game.guide);
      if (wanted) session.amend({ guide: { ...taught, from: Math.min(guide.from, session.game.at), stages: stages.map((stage) => ({ ...stage, plan: undefined })) } });
    } catch (error) {
      if (session.id === id && session.game.guide?.stages) session.amend({ guide: undefined });
      throw error;
    } finally {
      asking = false;
    }
  }

  session.on("change", () => {
    const { game: { guide, start: { walls, pieces, homes } }, position, puzzle, guided, key } = session;
    const stages = guide?.stages ?? [];
    element("learn").hidden = puzzle.kind !== "tiles" || walls.length > 0 || pieces.length < position.owners.length - 1;
    enable("learn", !position.solved);
    element("lesson").hidden = !guide?.stages;
    // All the stages lie on top of each other, so the lesson is always as high as the longest.
    if (drawn !== stages.map(({ advice }) => advice).join()) {
      [drawn, current] = [stages.map(({ advice }) => advice).join(), -1];
      element("lesson").replaceChildren(...stages.map(({ name, advice = "" }, i) => make("div", "", make("h3", "", `Stage ${i + 1} of ${stages.length}: ${name}`), make("p", "", advice))));
    }
    const index = position.solved ? stages.length - 1 : guide?.ways[key]?.stage ?? current;
    const stage = stages.at(index);
    if (stage && index !== current) say(`${sentence(stage.name)} ${stage.advice}`);
    current = index;
    [...element("lesson").children].forEach((part, i) => part.classList.toggle("current", i === index));
    const labels = index < 0 || position.solved ? [] : stage?.cells.map((cell) => homes.find((home) => home.cells[0] === cell)?.label) ?? [];
    board.mark("taught", position.pieces.flatMap(({ label }, id) => (labels.includes(label) ? [id] : [])));
    if (guide?.stages && !guided && !asking) { // the user has gone their own way, so it goes on from there
      asking = true;
      const { id } = session;
      session.act(() => (session.id === id && session.game.guide?.stages ? teach(session.game.guide) : (asking = false)));
    }
  });
  onClick("learn", () => session.act(async () => {
    await teach({ from: session.game.at, ways: {} });
    showStage();
  }));
}

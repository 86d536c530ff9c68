// Classic and random block puzzles, and their metric.

import * as api from "./api.js";
import { onChoose, onClick, select, showStage } from "./dom.js";
import { prepare } from "./game.js";
import { changeMetric } from "./metric.js";
import { dismiss, tell } from "./notice.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function setUpBlocks(session) {
  const [metric, kit] = [select("block-metric"), select("kit")];

  session.on("load", () => {
    const { kind, rules = "klotski" } = session.puzzle;
    if (kind === "blocks" && rules !== "free") kit.value = rules;
  });
  session.on("change", () => {
    const { puzzle, classic } = session.game;
    if (puzzle.kind !== "blocks" || session.busy) return;
    metric.value = puzzle.metric ?? "piece";
    select("classic").value = classic ?? "";
  });

  onChoose("classic", (classic) => classic && session.act(async () => {
    session.open({ ...(await prepare({ kind: "blocks", board: classic, metric: metric.value })), classic });
    showStage();
  }));
  onChoose("block-metric", (chosen) => changeMetric(session, chosen));
  onClick("generate", () => session.act(async () => {
    tell("Making a puzzle…");
    const { board, goal, rules } = await api.scramble({ kind: "blocks", rules: kit.value, metric: metric.value });
    session.open(await prepare({ kind: "blocks", board, goal, rules, metric: metric.value }));
    dismiss();
    showStage();
  }));
}

// The ways to get a block puzzle, and its metric.

import * as api from "./api.js";
import { element, form, input, onChoose, onClick, onSubmit, select, showStage, textarea } from "./dom.js";
import { prepare } from "./game.js";
import { changeMetric } from "./metric.js";
import { dismiss, tell } from "./notice.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function setUpBlocks(session) {
  const metric = select("block-metric");
  const kit = select("kit");

  /** @param {Partial<api.Puzzle> & {board: string}} puzzle */
  async function enter(puzzle) {
    session.open(await prepare({ kind: "blocks", metric: session.puzzle.metric, ...puzzle, defaults: true }));
    showStage();
  }

  session.on("load", () => {
    const { kind, rules = "klotski" } = session.puzzle;
    if (kind === "blocks" && rules !== "free") kit.value = rules;
  });
  session.on("change", () => {
    const { puzzle } = session;
    element("block-setup").hidden = puzzle.kind !== "blocks";
    if (puzzle.kind !== "blocks") return;
    metric.value = puzzle.metric ?? "piece";
    select("classic").value = "";
  });

  onChoose("classic", (board) => board && session.act(() => enter({ board })));
  onChoose("block-metric", (chosen) => changeMetric(session, chosen));
  onClick("generate", () => session.act(async () => {
    tell("Making a puzzle…");
    const { board, goal, rules } = await api.scramble({ kind: "blocks", rules: kit.value, metric: metric.value });
    dismiss();
    await enter({ board, goal, rules });
  }));
  onSubmit("block-form", () => session.act(async () => {
    await enter({
      board: textarea("block-text").value, rules: select("block-rules").value, input: select("block-input").value, goal: input("block-goal").value.trim(),
    });
    form("block-form").reset(); // or its goal and rules would apply to the next layout
  }));
  document.addEventListener("paste", (event) => {
    const board = event.clipboardData?.getData("text");
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (board && !typing && session.puzzle.kind === "blocks") session.act(() => enter({ board }));
  });
}

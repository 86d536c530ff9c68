// The ways to get a block puzzle, and its metric.

import * as api from "./api.js";
import { build } from "./builder.js";
import { element, form, input, onClick, onSubmit, select, showStage, textarea } from "./dom.js";
import { dismiss, tell } from "./notice.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function setUpBlocks(session) {
  const metric = select("block-metric");
  const kit = select("kit");

  /** @param {Partial<api.Puzzle> & {board: string}} puzzle */
  async function enter(puzzle) {
    await session.load({ kind: "blocks", metric: metric.value, ...puzzle });
    showStage();
  }

  session.on("load", () => {
    const { puzzle } = session;
    element("block-setup").hidden = puzzle.kind !== "blocks";
    if (puzzle.kind !== "blocks") return;
    metric.value = puzzle.metric ?? "piece";
    select("classic").value = "";
    if (puzzle.rules !== "free") kit.value = puzzle.rules ?? "klotski";
  });

  select("classic").addEventListener("change", () => {
    const board = select("classic").value;
    if (!board) return;
    session.act(async () => {
      await enter({ board });
      select("classic").value = board;
    });
  });
  metric.addEventListener("change", () => {
    session.act(() => session.load({ ...session.puzzle, metric: metric.value }, { moves: session.moves(session.at) }));
  });
  onClick("generate", () => session.act(async () => {
    tell("Making a puzzle…");
    const { board, goal, rules } = await api.scramble({ kind: "blocks", rules: kit.value, metric: metric.value });
    dismiss();
    await enter({ board, goal, rules });
  }));
  onClick("build", () => session.act(() => build(session, kit.value)));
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

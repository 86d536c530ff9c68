// The frame in which a board is changed by hand. It takes the game's place until Done or Cancel.

import { Board } from "./board.js";
import { element, showStage } from "./dom.js";

/** @import {Puzzle} from "./api.js" */
/** @import {Session} from "./session.js" */

/** @typedef {{title: string, help: string, clearText: string, clear: () => void, result: () => Puzzle}} Tool */

/** @param {boolean} editing */
function reveal(editing) {
  element("editor").hidden = !editing;
  element("game").hidden = element("side").inert = element("comparison").inert = editing;
}

/**
 * Opens the editor with a tool, which draws on the board it is given and listens until the signal.
 * @param {Session} session @param {(board: Board, signal: AbortSignal) => Tool} start
 */
export function edit(session, start) {
  if (!element("editor").hidden) return;
  const closing = new AbortController();
  const { signal } = closing;
  const board = new Board(element("draft"));
  element("palette").hidden = element("goal-means").hidden = true;
  reveal(true);
  const tool = start(board, signal);
  element("editor-title").textContent = tool.title;
  element("editor-help").textContent = tool.help;
  element("editor-clear").textContent = tool.clearText;
  board.buttons.at(0)?.focus({ preventScroll: true });
  showStage();

  function close() {
    closing.abort();
    reveal(false);
    element("board").focus({ preventScroll: true });
  }
  session.addEventListener("load", close, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && close(), { signal });
  element("editor-cancel").addEventListener("click", close, { signal });
  element("editor-clear").addEventListener("click", tool.clear, { signal });
  element("editor-done").addEventListener("click", () => session.act(() => session.load(tool.result())), { signal });
}

// The frame in which a board is changed by hand. It takes the game's place until it is closed. A draft
// is kept until it is used, and each change to it can be undone.

import { arranger } from "./arranger.js";
import { Board } from "./board.js";
import { builder } from "./builder.js";
import { element, enable, onClick, select, showStage } from "./dom.js";
import { prepare } from "./game.js";
import { tell } from "./notice.js";
import * as store from "./store.js";

/** @import {Puzzle} from "./api.js" */
/** @import {Session} from "./session.js" */

/**
 * A tool draws drafts, which are plain data. Drafts with one key take each other's place.
 * @template Draft
 * @typedef {{key: string, title: string, help: string, clearText: string, ofGame: Draft,
 *   cleared: (draft: Draft) => Draft, draw: (draft: Draft) => void, result: (draft: Draft) => Puzzle}} Tool
 */

/**
 * What a tool works with. It listens until the signal.
 * @template Draft
 * @typedef {{session: Session, board: Board, signal: AbortSignal, draft: () => Draft, change: (draft: Draft) => void, undo: () => void}} Bench
 */

/** Returns the function that gives the open draft as a puzzle. @param {Session} session */
export function setUpEditor(session) {
  const board = new Board(element("draft"));
  /** @type {{tool: Tool<any>, closing: AbortController}|undefined} */
  let open;
  /** The drafts in order, and the place among them. @type {{all: unknown[], at: number}} */
  let drafts = { all: [], at: 0 };
  const draft = () => /** @type {any} */ (drafts.all[drafts.at]);

  /** @param {typeof drafts} next */
  function keep(next) {
    if (!open || !(next.at in next.all)) return;
    drafts = next;
    store.set(`draft ${open.tool.key}`, drafts);
    enable("editor-undo", drafts.at > 0);
    enable("editor-redo", drafts.at < drafts.all.length - 1);
    open.tool.draw(draft());
  }
  const change = (/** @type {unknown} */ next) => keep({ all: [...drafts.all.slice(0, drafts.at + 1), next], at: drafts.at + 1 });
  const travel = (/** @type {number} */ by) => keep({ ...drafts, at: drafts.at + by });
  const setEditing = (/** @type {string|undefined} */ editing) => session.commit({ ...session.entry, editing });

  /** @param {string} editing */
  function start(editing) {
    const closing = new AbortController();
    const bench = { session, board, signal: closing.signal, draft, change, undo: () => travel(-1) };
    element("palette").hidden = element("goal-means").hidden = element("keypad").hidden = true;
    const tool = editing === "tiles" ? arranger(bench) : builder(bench, editing);
    open = { tool, closing };
    element("editor-title").textContent = tool.title;
    element("editor-help").textContent = tool.help;
    element("editor-clear").textContent = tool.clearText;
    const kept = store.get(`draft ${tool.key}`);
    keep(kept?.all.length > 1 ? kept : { all: [tool.ofGame], at: 0 });
    if (drafts.all.length > 1) tell("This is the draft that you left.");
  }

  function close() {
    open?.closing.abort();
    open = undefined;
  }

  session.on("load", close);
  session.on("change", () => {
    const { editing } = session.entry;
    const was = !element("editor").hidden;
    element("editor").hidden = !editing;
    element("game").hidden = element("side").inert = element("comparison").inert = Boolean(editing);
    if (editing && !open) {
      start(editing);
      element("draft").focus({ preventScroll: true });
      showStage();
    } else if (!editing && was) {
      close();
      element("board").focus({ preventScroll: true });
    }
  });

  onClick("arrange", () => setEditing("tiles"));
  onClick("build", () => setEditing(select("kit").value));
  onClick("editor-cancel", () => setEditing(undefined));
  onClick("editor-undo", () => travel(-1));
  onClick("editor-redo", () => travel(1));
  onClick("editor-clear", () => change(open?.tool.cleared(draft())));
  onClick("editor-reset", () => change(open?.tool.ofGame));
  onClick("editor-done", () => session.act(async () => {
    if (!open) return;
    const { tool } = open;
    const made = await prepare(tool.result(draft()));
    store.set(`draft ${tool.key}`);
    session.edit({ ...made, copied: made.puzzle.kind === "tiles", guide: undefined, verdict: undefined, doubt: undefined });
  }));
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (open && event.key === "Escape") setEditing(undefined);
    else if (open && (key === "z" || key === "y")) travel(key === "y" || event.shiftKey ? 1 : -1);
  });
  return () => open?.tool.result(draft());
}

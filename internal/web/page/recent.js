// The list of recent games, and the switch between the kinds of puzzle.

import { resume } from "./address.js";
import { element, make, onClick, showStage } from "./dom.js";
import { prepare } from "./game.js";
import { reopen, saved, titleOf } from "./keeper.js";
import { firstGame } from "./plain.js";
import * as store from "./store.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function setUpRecent(session) {
  let shown = 5;
  /** The game for which the list was drawn, and whether one is being removed, during which no row may move. */
  let [listed, removing] = ["", false];

  /** A game that is removed keeps its row, and can be put back, until the list is next drawn. @param {store.Summary} summary */
  function rowOf({ id, title, board, used }) {
    const when = new Date(used).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
    const open = make("button", "open", make("b", "", title), make("small", "", `${when} · `, make("span", "code", board)));
    const remove = make("button", "quiet remove", "Remove");
    const row = make("li", "", open, remove);
    row.dataset.id = id;
    /** @type {store.Kept|undefined} */
    let removed;
    open.addEventListener("click", () => session.act(async () => {
      if (id !== session.id && !(await reopen(session, id, true))) throw new Error("that game has been removed in another tab");
      showStage();
    }));
    remove.addEventListener("click", () => session.act(async () => {
      await saved();
      if (removed) {
        await store.save(removed);
        removed = undefined;
      } else {
        removed = await store.load(id);
        await store.remove(id);
      }
      open.disabled = Boolean(removed);
      remove.textContent = removed ? "Put back" : "Remove";
      if (removed && id === session.id) {
        removing = true;
        await resume(session).finally(() => (removing = false));
        history.replaceState({ id: session.id }, "");
      }
    }));
    return row;
  }

  async function draw() {
    await saved();
    const all = await store.list();
    element("games").replaceChildren(...all.slice(0, shown).map(rowOf));
    element("older").hidden = all.length <= shown;
    mark();
  }

  function mark() {
    for (const row of element("games").querySelectorAll("li")) {
      const current = row.dataset.id === session.id;
      row.firstElementChild?.setAttribute("aria-current", String(current));
      if (current) row.querySelector("b")?.replaceChildren(titleOf(session.entry));
    }
  }

  session.on("change", () => {
    if (listed !== session.id && !removing) void draw();
    listed = session.id;
    mark();
  });
  document.addEventListener("visibilitychange", () => document.hidden || draw());
  onClick("older", () => {
    shown += 20;
    return draw();
  });

  for (const kind of ["tiles", "blocks"]) {
    session.on("load", () => element(`kind-${kind}`).setAttribute("aria-pressed", String(session.puzzle.kind === kind)));
    onClick(`kind-${kind}`, () => session.act(async () => {
      if (session.puzzle.kind === kind) return;
      const latest = (await store.list()).find((summary) => summary.kind === kind);
      if (await reopen(session, latest?.id, true)) return;
      session.open(kind === "tiles" ? firstGame() : { ...(await prepare({ kind: "blocks", board: "huarong-dao" })), classic: "huarong-dao" });
    }));
  }
}

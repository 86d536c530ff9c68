// Keeping the session's game as it changes, and bringing a kept one back.

import { element } from "./dom.js";
import * as knowledge from "./knowledge.js";
import * as store from "./store.js";
import { describe } from "./words.js";

/** @import {Entry} from "./game.js" */
/** @import {Session} from "./session.js" */

/** Undo may lead to positions that are not on the line now. Only a huge board has too many to keep. */
const mostPositions = 10_000;

/** The game that is shown, as it was last loaded or saved, and the positions that it has been in. */
let last = { id: "", entry: /** @type {Entry|undefined} */ (undefined), gains: 0, keys: new Set([""]) };

/** The games that wait to be written. One that changes fast is written only as often as the browser keeps up. @type {Map<string, () => store.Kept>} */
const unsaved = new Map();
/** @type {Promise<void>|undefined} */
let saving;

/** Returns what the list of games calls one. @param {Entry} entry */
export const titleOf = ({ game, draft }) => [describe(game.puzzle), game.at > 0 && "begun", draft && !draft.spent && "with a draft"].filter(Boolean).join(" · ");

/** @param {string} id @param {Entry} entry @param {store.Kept["notes"]} notes @returns {store.Kept} */
export function keptOf(id, entry, notes) {
  const { game, past, future, draft } = entry;
  const users = [game, ...past, ...future.map((after) => after.game), ...draft?.steps ?? []];
  const pictures = users.flatMap(({ picture, sight }) => [picture, sight?.shot, sight?.whole, sight?.other].flatMap((one) => one?.id ?? []));
  const summary = { id, used: Date.now(), kind: game.puzzle.kind, title: titleOf(entry), board: game.puzzle.board.slice(0, 100), pictures: [...new Set(pictures)] };
  return { summary, entry, notes };
}

/** If another tab has changed a game, this tab's goes on as a game of its own. @param {Session} session */
async function write(session) {
  document.body.classList.add("saving");
  for (const [id, snapshot] of unsaved) {
    unsaved.delete(id);
    try {
      if (!(await store.save(snapshot()))) {
        const [copy, { entry, notes }] = [store.newId(), (unsaved.get(id) ?? snapshot)()];
        unsaved.delete(id);
        unsaved.set(copy, () => keptOf(copy, entry, notes));
        if (session.id === id) session.rename((last.id = copy));
      }
      element("unkept").hidden = true;
    } catch {
      element("unkept").hidden = false;
    }
  }
  document.body.classList.remove("saving");
  saving = undefined;
}

/** Waits until every change so far has been written. */
export const saved = () => Promise.resolve(saving);

/** Shows a kept game, and reports whether there is one. @param {Session} session @param {string|undefined} id @param {boolean} visit it is a new stop for Back */
export async function reopen(session, id, visit) {
  await saved();
  const kept = id && await store.load(id);
  if (!kept) return false;
  knowledge.restore(kept.notes);
  last = { id, entry: kept.entry, gains: NaN, keys: new Set(Object.keys(kept.notes)) };
  if (visit) session.visit(kept.entry, id);
  else session.commit(kept.entry, id);
  return true;
}

/** @param {Session} session */
export function setUpKeeper(session) {
  session.on("change", () => {
    const { id, entry, keys } = session;
    // A game that is only looked at is not written, so that it stays the same game in any other tab.
    const same = id === last.id && entry === last.entry && !(knowledge.gains > last.gains);
    const earlier = id === last.id ? last.keys : new Set([""]);
    last = { id, entry, gains: knowledge.gains, keys: earlier };
    if (same) return;
    for (const key of keys) if (earlier.size < mostPositions) earlier.add(key);
    unsaved.set(id, () => keptOf(id, entry, knowledge.notesOn([...keys, ...earlier])));
    saving ??= write(session);
  });
}

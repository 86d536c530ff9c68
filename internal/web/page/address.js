// Back, Forward and a reload, and the game in the address for sharing.

import { element } from "./dom.js";
import { reopen } from "./keeper.js";
import { boardIn, gameAt, linkTo } from "./link.js";
import { migrate } from "./migrate.js";
import { complain } from "./notice.js";
import { firstGame } from "./plain.js";
import * as store from "./store.js";
import { count, messageOf } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Session} from "./session.js" */

/** Browsers refuse to rewrite the address more than a few times a second. */
const pause = 350;

/** Opens the game in a link. @param {string} hash @param {(game: Game) => void} open */
export async function follow(hash, open) {
  const { game, whole } = await gameAt(hash);
  open(game);
  if (!whole) complain(`the link is damaged or cut short, so it has only its first ${count(game.moves.length, "move")}`);
}

/** Shows the game that was used last, or else a new one. @param {Session} session */
export async function resume(session) {
  const [latest] = await store.list();
  if (!(await reopen(session, latest?.id, false))) session.begin(firstGame());
}

/** Shows what the browser's history has come to. @param {Session} session */
async function arrive(session) {
  const { hash } = location;
  const board = boardIn(hash);
  try {
    if (await reopen(session, history.state?.id, false)) return;
    if (board !== undefined) await follow(hash, (game) => session.begin(game));
    else if (!session.id) await resume(session);
    history.replaceState({ id: session.id }, "");
  } catch (error) {
    // The address stays as it is, so a reload tries it again. Its board is there to be mended.
    if (!session.id) await resume(session);
    if (board && !session.entry.text?.board) session.commit({ ...session.entry, text: { board } });
    element("paste").setAttribute("open", "");
    complain(`the link cannot be opened: ${messageOf(error)}`);
  }
}

/** Returns the link to the session as it is. @param {Session} session */
export const linkOf = (session) => linkTo(session.game, session.guided);

/** @param {Session} session */
export function setUpAddress(session) {
  let timer = 0;
  let stale = false;
  const write = () => {
    if (stale && history.state?.id === session.id) history.replaceState({ id: session.id }, "", linkOf(session));
    stale = false;
  };
  const writeAndRest = () => {
    timer = stale ? setTimeout(writeAndRest, pause) : 0;
    write();
  };
  session.on("change", () => {
    window.name = history.state?.id ?? ""; // for the next reload, which would not see a name that was set as it began
    stale = true;
    if (!timer) writeAndRest();
  });
  session.on("leave", write);
  addEventListener("popstate", () => {
    session.journeys++;
    session.act(() => arrive(session).finally(() => session.journeys--));
  });
  session.act(async () => {
    await migrate().catch(() => undefined); // what it could not move stays for the next try
    // Chromium drops the history's state if the address was rewritten while a reload was under way.
    const reloaded = performance.getEntriesByType("navigation").some((entry) => /** @type {PerformanceNavigationTiming} */ (entry).type === "reload");
    if (reloaded && !history.state && window.name) history.replaceState({ id: window.name }, "");
    await arrive(session);
  });
}

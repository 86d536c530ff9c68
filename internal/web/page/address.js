// Keeping the session in the address, so that a link shares it and a reload loses nothing. It goes
// after the #, which is never sent to a server. What is known of a solution goes in the history entry
// instead, so that no link can claim a proof.

import { onClick } from "./dom.js";
import { brought } from "./goal.js";
import { tell } from "./notice.js";

/** @import {Session} from "./session.js" */

const fields = /** @type {const} */ (["board", "size", "goal", "metric", "rules", "along", "gates", "goal_means"]);

/** Browsers refuse to rewrite the address more than a few times a second. */
const pause = 350;

/** @param {Session} session */
function addressOf(session) {
  const { puzzle, plan, at, end } = session;
  const parts = new URLSearchParams(puzzle.kind === "blocks" ? { kind: "blocks" } : {});
  for (const field of fields) {
    const value = puzzle[field];
    if (value) parts.set(field, value);
  }
  const { chosen, alike } = brought(session) ?? {};
  if (chosen) parts.set(alike ? "numbered" : "chosen", chosen);
  if (end > 0) parts.set("moves", session.moves(end).join(" "));
  if (at < end) parts.set("at", String(at));
  if (plan?.shown) parts.set("solution", String(plan.from));
  return `#${String(parts).replace(/%2F|%3A/g, decodeURIComponent)}`;
}

/** Loads the puzzle in the address, and reports whether there is one. @param {Session} session */
export async function openAddress(session) {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (!parts.has("board")) return false;
  const given = Object.fromEntries(fields.flatMap((field) => (parts.has(field) ? [[field, parts.get(field)]] : [])));
  const place = (/** @type {string} */ name) => (/^\d+$/.test(parts.get(name) ?? "") ? Number(parts.get(name)) : undefined);
  const from = place("solution");
  await session.load({ kind: parts.get("kind") === "blocks" ? "blocks" : "tiles", board: "", ...given }, {
    moves: parts.get("moves")?.split(" ").filter(Boolean),
    at: place("at"),
    plan: from === undefined ? undefined : { from, shown: true, answer: history.state?.answer },
  });
  const chosen = parts.get("numbered") ?? parts.get("chosen");
  session.bring(chosen ?? undefined, parts.has("numbered"));
  return true;
}

/** @param {Session} session */
export function setUpAddress(session) {
  let timer = 0;
  let stale = false;
  const write = () => {
    if (stale) history.replaceState({ answer: session.plan?.answer }, "", addressOf(session));
    stale = false;
  };
  const writeAndRest = () => {
    timer = stale ? setTimeout(writeAndRest, pause) : 0;
    write();
  };
  session.on("change", () => {
    stale = true;
    if (!timer) writeAndRest();
  });
  addEventListener("beforeunload", write);
  addEventListener("popstate", () => {
    stale = false;
    session.act(() => openAddress(session));
  });

  onClick("share", async () => {
    write();
    try {
      await navigator.clipboard.writeText(location.href);
      tell("Link copied. It holds the board and the moves.");
    } catch {
      tell("Copy the address from the browser's bar: it holds the board and the moves.");
    }
  });
}

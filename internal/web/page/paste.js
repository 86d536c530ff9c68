// Puzzles as text, of either kind: in the form, or pasted anywhere on the page.

import { follow } from "./address.js";
import { element, form, onClick, onSubmit, showStage } from "./dom.js";
import { chosenGoal, prepare } from "./game.js";
import { boardIn } from "./link.js";

/** @import {Puzzle} from "./api.js" */
/** @import {Game, Text} from "./game.js" */
/** @import {Session} from "./session.js" */

/** Has the server read a text as the kind of puzzle that is shown, or failing that as the other. @param {Session} session @param {Text} text @returns {Promise<Game>} */
async function read(session, text) {
  const { kind, metric } = session.puzzle;
  const given = Object.fromEntries(Object.entries(text).filter(([, value]) => value.trim()));
  const chosen = kind === "tiles" ? chosenGoal(session.game) : undefined;
  /** @type {Puzzle} */
  const wanted = { kind, board: "", goal: chosen, metric, ...given };
  try {
    const game = await prepare({ ...wanted, defaults: !given.goal });
    return { ...game, brought: chosen && game.puzzle.goal !== chosen ? { chosen, alike: false } : undefined };
  } catch (error) {
    if (Object.keys(given).length > 1) throw error;
    const other = kind === "tiles" ? "blocks" : "tiles";
    // A goal of the user's own is for boards with its tiles.
    const misfit = chosen?.includes(" ") ? prepare({ kind, board: text.board }) : Promise.reject(error);
    return misfit.catch(() => prepare({ kind: other, board: text.board })).catch(() => Promise.reject(error));
  }
}

/** @param {Session} session */
export function setUpPaste(session) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (form("paste-form").querySelectorAll("[name]"));
  const setText = (/** @type {Text|undefined} */ text) => session.commit({ ...session.entry, text });

  /** The form's text goes with the new game, or its fields would apply to the next board. @param {Text} text */
  async function enter(text) {
    const hash = /^\s*(?:https?:\S*?)?(#\S+)\s*$/.exec(text.board)?.[1] ?? "";
    /** @param {Game} game */
    const open = (game) => {
      if (session.entry.text === text) setText(undefined);
      session.open(game);
      showStage();
    };
    if (boardIn(hash) === undefined) open({ ...(await read(session, text)), copied: true, text });
    else await follow(hash, open);
  }

  session.on("change", () => {
    const { entry: { text }, game } = session;
    for (const field of fields) if (field.value !== (text?.[field.name] ?? "")) field.value = text?.[field.name] ?? "";
    element("paste-again").hidden = !game.text || Boolean(text?.board);
  });
  session.on("load", () => session.entry.text?.board && element("paste").setAttribute("open", ""));
  for (const field of fields) field.addEventListener("input", () => setText({ board: "", ...session.entry.text, [field.name]: field.value }));
  onClick("paste-again", () => setText(session.game.text));
  onSubmit("paste-form", () => session.act(() => enter(session.entry.text ?? { board: "" })));
  document.addEventListener("paste", (event) => {
    const board = event.clipboardData?.files.length ? "" : event.clipboardData?.getData("text");
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (board && !typing) session.act(() => enter({ board }));
  });
}

// Using a picture, and reading a board from a screenshot of it. Nothing changes the game until the
// user has seen what was found, and says so.

import { separateAlike } from "./alike.js";
import * as api from "./api.js";
import { showCrop, trackCrop } from "./crop.js";
import { dialog, element, enable, input, make, onClick, select, showStage } from "./dom.js";
import { prepare } from "./game.js";
import { wordsOf } from "./grid.js";
import { complain } from "./notice.js";
import * as photo from "./photo.js";
import * as store from "./store.js";
import { freshSetting, isNamed } from "./tiles.js";
import { count, sentence } from "./words.js";

/** @import {Picture} from "./game.js" */
/** @import {Session} from "./session.js" */

/**
 * The crop is the user's, in pixels of the screenshot.
 * @typedef {{whole?: Picture, shot?: Picture, size?: string, crop?: number[], match?: api.Match, failure?: string, open?: boolean}} Reading
 */

const slots = /** @type {const} */ (["whole", "shot"]);
const sides = ["read-width", "read-height"];

/** @param {Reading} reading */
function statusOf({ whole, shot, match, failure }) {
  if (!whole) return shot ? "Add the whole picture, to compare the screenshot with." : "Choose, paste or drop the whole picture.";
  if (!shot) return "Cut it into the tiles of this game, or add a screenshot of it scrambled to read the board from that.";
  if (!match) return failure ? `${sentence(failure)} You can drag the corners to the board.` : "Reading…";
  const found = `Found a board of ${match.size.replace("x", " × ")}`;
  return match.doubt ? `${found}, with ${count(match.unsure.length, "tile")} in doubt. Check the corners and the size.` : `${found}, and every tile.`;
}

/** @param {Session} session */
export function setUpReader(session) {
  /** @type {Reading} */
  let reading = store.get("reading") ?? {};
  for (const side of sides) select(side).append(...Array.from({ length: 19 }, (_, i) => make("option", "", String(i + 2))));

  /** @param {Reading} next */
  function show(next) {
    store.set("reading", (reading = next));
    const { whole, shot, match, failure, crop, size } = reading;
    if (reading.open && !dialog("reader").open) dialog("reader").showModal();
    for (const slot of slots) {
      element(`${slot}-remove`).hidden = !reading[slot];
      photo.preview(element(`${slot}-preview`), reading[slot]);
    }
    element("reader-swap").hidden = !whole && !shot;
    element("found").hidden = !whole || !shot;
    showCrop(shot, match?.bounds ?? crop, match);
    sides.forEach((side, i) => (select(side).value = (match?.size ?? size)?.split("x")[i] ?? ""));
    element("reader-status").textContent = statusOf(reading);
    element("reading").hidden = !whole || !shot || Boolean(match ?? failure);
    element("picture-use").textContent = shot ? "Replace the game" : "Cut into tiles";
    enable("picture-use", Boolean(whole && (!shot || match)));
  }

  /** Changes what is to be read, and reads it. @param {Reading} changes */
  async function change(changes) {
    show({ ...reading, match: undefined, failure: undefined, open: true, ...changes });
    const asked = reading;
    const { whole, shot, size, crop } = asked;
    if (!whole || !shot) return;
    const { goal } = freshSetting(session);
    /** @type {Reading} */
    let outcome;
    try {
      const { blob, left, top } = await photo.encode(shot, crop);
      const request = new FormData();
      request.set("size", isNamed(goal) ? size ?? "" : "");
      request.set("goal", goal);
      request.set("reference", (await photo.encode(whole)).blob);
      request.set("image", blob);
      const match = await api.picture(request);
      outcome = { match: { ...match, bounds: match.bounds.map((at, i) => at + (i % 2 ? top : left)) } };
    } catch (error) {
      outcome = { failure: error instanceof Error ? error.message : String(error) };
    }
    if (reading.whole === whole && reading.shot === shot && reading.size === size && reading.crop === crop) show({ ...reading, ...outcome });
  }

  /** Takes pictures for a slot, or else for those that are empty. @param {File[]} files @param {typeof slots[number]} [slot] */
  const add = (files, slot) => session.act(async () => {
    for (const file of files.slice(0, 2)) {
      const to = slot ?? (reading.whole ? "shot" : "whole");
      // A screenshot that matched the last picture is of no use with another.
      void change({ shot: reading.match ? undefined : reading.shot, [to]: await photo.open(file), crop: undefined, size: undefined });
    }
  });

  for (const slot of slots) {
    input(slot).addEventListener("change", () => add([...input(slot).files ?? []], slot).then(() => (input(slot).value = "")));
    onClick(`${slot}-remove`, () => change({ [slot]: undefined, crop: undefined, size: undefined }));
  }
  onClick("reader-swap", () => change({ whole: reading.shot, shot: reading.whole, crop: undefined, size: undefined }));
  trackCrop((crop) => change({ crop, size: reading.size }));
  for (const side of sides) {
    select(side).addEventListener("change", () => {
      const chosen = select(side).value;
      void change({ size: chosen ? sides.map((other) => select(other).value || chosen).join("x") : undefined });
    });
  }

  /** @param {Event} event @param {FileList} [files] */
  function receive(event, files) {
    if (!files?.length) return;
    event.preventDefault();
    if (session.puzzle.kind === "tiles") add([...files]);
    else complain("pictures are for tiles; choose Tiles first");
  }
  document.addEventListener("paste", (event) => receive(event, event.clipboardData?.files));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer?.files));
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

  onClick("picture", () => (reading.match ? show({ ...reading, open: true }) : change({})));
  onClick("reader-close", () => dialog("reader").close());
  dialog("reader").addEventListener("close", () => dialog("reader").open || show({ ...reading, open: false }));
  onClick("picture-use", () => session.act(async () => {
    const { whole, shot, match } = reading;
    if (whole && shot && match) {
      const wanted = freshSetting(session);
      // Pieces that look alike share a label, and need the goal that says so.
      const alike = new Set(wordsOf(match.goal)).size < wordsOf(match.goal).length;
      const game = await prepare({ ...wanted, size: match.size, board: match.board, goal: alike ? match.goal : wanted.goal });
      session.open({
        ...game, picture: { ...whole, stretched: match.stretched }, copied: true, brought: alike ? { chosen: wanted.goal, alike } : undefined,
        doubt: match.doubt ? { cells: match.unsure, reason: match.doubt } : undefined,
      });
    } else {
      session.edit({ ...(await separateAlike(session)), picture: whole });
    }
    dialog("reader").close();
    showStage();
  }));
  onClick("picture-drop", () => session.act(async () => {
    session.edit({ ...(await separateAlike(session)), picture: undefined });
    element("picture").focus();
  }));
  session.on("change", () => (element("picture-drop").hidden = !session.game.picture));
  session.addEventListener("load", () => reading.open && (reading.match ? show(reading) : change({})), { once: true });
}

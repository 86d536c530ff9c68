// Reading a board from a picture into the editor. The game stays as it is until the user confirms what was read.

import { separateAlike } from "./alike.js";
import * as api from "./api.js";
import { showCrop, trackCrop } from "./crop.js";
import { element, input, onClick, showStage } from "./dom.js";
import { prepare } from "./game.js";
import * as photo from "./photo.js";
import { openCells, sketchOf } from "./sketch.js";
import { count, messageOf, sentence } from "./words.js";

/** @import {Picture, Sight} from "./game.js" */
/** @import {Session} from "./session.js" */
/** @import {Sketch} from "./sketch.js" */

/** Has the server read a picture, and returns its board. @param {Sight} sight @returns {Promise<Sketch>} */
async function see({ shot, whole, crop, size, goal }) {
  const { blob, left, top } = await photo.encode(shot, crop);
  const request = new FormData();
  request.set("image", blob);
  if (whole) request.set("reference", (await photo.encode(whole)).blob);
  if (size) request.set("size", size);
  if (goal) request.set("goal", goal);
  const match = await api.picture(request);
  const { kind, board, rules, unsure, doubt, part } = match;
  // A goal that comes in a record is given its name, if it has one, and so outlasts a change of size.
  const text = kind === "tiles" ? { board: JSON.stringify({ board, goal: match.goal }) } : { board, goal: match.goal, rules, input: "letters" };
  const sketch = sketchOf(await prepare({ kind, size: match.size, ...text }));
  const bounds = match.bounds.map((at, i) => at + (i % 2 ? top : left));
  const entered = openCells(sketch).filter((cell) => !unsure.includes(cell));
  return { ...sketch, entered, unsure, cursor: unsure[0] ?? sketch.cursor, picture: whole && { ...whole, part }, sight: { shot, whole, crop, size, goal, bounds, doubt } };
}

/**
 * Reads a sketch's picture. If no board is sure in that alone, either it or the other picture that is at hand may be the
 * whole one that tiles were cut from. The reading with the most cells beyond doubt is taken.
 * @param {Sketch} sketch @param {Sight} sight @returns {Promise<Sketch>}
 */
async function read(sketch, sight) {
  const { shot, whole, other } = sight;
  const ways = other && !whole ? [sight, { shot, whole: other }, { shot: other, whole: shot }] : [sight];
  /** @type {Sketch|undefined} */
  let best;
  let failure = "";
  for (const way of ways) {
    try {
      const seen = await see(way);
      if (way === sight && seen.unsure.length === 0) return seen;
      if (!best || seen.entered.length - seen.unsure.length > best.entered.length - best.unsure.length) best = seen;
    } catch (error) {
      failure ||= messageOf(error);
    }
  }
  return best ?? { ...sketch, state: "unread", sight: { ...sight, other: undefined, bounds: undefined, doubt: failure } };
}

/** @param {Sketch} sketch @param {Sight} sight */
function statusOf({ state, unsure }, { doubt = "", bounds }) {
  if (state === "reading") return "Reading…";
  if (!bounds) return `${sentence(doubt.replace("give that as the reference", "add the whole picture"))} Or enter the board yourself.`;
  if (state === "unread") return "Enter the board that the picture shows.";
  if (unsure.length === 0) return "If the board matches the picture, press Solve. If not, correct it.";
  return `Check the ${count(unsure.length, "outlined cell")}${doubt ? `: ${doubt.replace(/;.*/, "")}` : ""}.`;
}

/** @param {Session} session */
export function setUpReader(session) {
  /** The sights that are being read. @type {Set<Sight>} */
  const asked = new Set();
  let cropping = false;

  /** @param {Sight} sight */
  function look(sight) {
    cropping = false;
    session.sketch({ ...(session.drafted ?? sketchOf(session.game)), unsure: [], sight, state: "reading" });
  }

  /** No action waits for this. If the user has gone elsewhere by the end, it is done again on their return. @param {Sketch} sketch @param {Sight} sight */
  async function finish(sketch, sight) {
    asked.add(sight);
    const next = await read(sketch, sight);
    asked.delete(sight);
    const { draft } = session.entry;
    const at = draft?.steps.findIndex((step) => step.sight === sight && step.state === "reading") ?? -1;
    if (draft && at >= 0) session.redraft({ steps: draft.steps.with(at, next) });
  }

  session.on("change", () => {
    const { drafted: sketch, game } = session;
    const sight = sketch?.sight;
    element("picture-drop").hidden = !game.picture;
    element("sight").hidden = element("sight-status").hidden = element("sight-tools").hidden = !sight;
    if (!sketch || !sight) return;
    const reading = sketch.state === "reading";
    element("sight-status").textContent = statusOf(sketch, sight);
    element("reading").hidden = !reading;
    element("picture-use").hidden = reading || Boolean(sight.bounds) || game.puzzle.kind !== "tiles";
    element("reread").hidden = sketch.state !== "unread";
    element("recrop").setAttribute("aria-pressed", String(cropping));
    showCrop(sketch, sight, cropping || !sight.bounds && !reading);
    if (reading && !asked.has(sight)) void finish(sketch, sight);
  });

  /** @param {string} id @param {(pictures: Picture[]) => unknown} action */
  const onPictures = (id, action) => input(id).addEventListener("change", () => {
    const files = [...input(id).files ?? []];
    session.act(async () => files.length > 0 && action(await openAll(files))).then(() => (input(id).value = ""));
  });
  /** @param {File[]} files */
  function openAll(files) {
    if (files.length > 2) throw new Error("give one screenshot, or that and the whole picture that its tiles were cut from");
    return Promise.all(files.map(photo.open));
  }
  /** @param {Picture[]} pictures */
  function lookAt([shot, second]) {
    const { drafted, game } = session;
    const unread = drafted?.state || drafted?.unsure.length ? drafted.sight?.shot : undefined;
    look({ shot, other: second ?? unread ?? drafted?.picture ?? game.picture });
  }
  /** @param {Event} event @param {FileList} [list] */
  function receive(event, list) {
    const files = [...list ?? []];
    if (files.length === 0) return;
    event.preventDefault();
    session.act(async () => lookAt(await openAll(files)));
  }
  document.addEventListener("paste", (event) => receive(event, event.clipboardData?.files));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer?.files));
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  onPictures("shot", lookAt);
  onPictures("camera", lookAt);

  /** @param {Partial<Sight>} changes */
  const again = (changes) => session.drafted?.sight && look({ ...session.drafted.sight, ...changes });
  onPictures("whole", ([whole]) => again({ whole }));
  onClick("reread", () => again({}));
  trackCrop((crop) => again({ crop }));
  onClick("recrop", () => {
    cropping = !cropping;
    session.refresh();
  });

  /** Cuts a picture into the game's tiles, or takes it off them. @param {Picture} [picture] */
  async function decorate(picture) {
    session.edit({ ...(await separateAlike(session)), picture, sight: undefined });
    showStage();
  }
  onPictures("skin", ([picture]) => decorate(picture));
  onClick("picture-drop", () => session.act(() => decorate()));
  onClick("picture-use", () => session.act(async () => {
    const { drafted } = session;
    session.redraft({ open: false, spent: true });
    await decorate(drafted?.sight?.shot);
  }));
}

// Moving to the store what earlier releases kept in sessionStorage: JSON under "entry ID", "image ID",
// "draft KEY", "reading" and "last".

import { begun, withSketch } from "./game.js";
import { keptOf } from "./keeper.js";
import { Position } from "./rules.js";
import { bare, sketchOf } from "./sketch.js";
import * as store from "./store.js";

/** @import {Piece} from "./api.js" */
/** @import {Entry, Game, Picture} from "./game.js" */
/** @import {Sketch} from "./sketch.js" */

/** @param {string} key @returns {any} */
const get = (key) => JSON.parse(sessionStorage.getItem(key) ?? "null");

/** @param {{id: string, stretched?: boolean}} [old] @returns {Picture|undefined} */
function pictureOf(old) {
  const image = old && get(`image ${old.id}`);
  if (!image) return undefined;
  const [, type, base64] = /^data:(.*?);base64,(.*)/.exec(image.address) ?? [];
  store.pictures.set(old.id, new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type }));
  return { id: old.id, size: image.size, part: old.stretched ? [0, 0, ...image.size] : undefined };
}

/** @param {any} old @returns {Game} */
function gameOf({ picture, guide, doubt, ...rest }) {
  return { ...rest, picture: pictureOf(picture), guide: guide && { from: guide.from, ways: {}, stages: guide.lesson && [] } };
}

/** An edit that changed the board becomes a game of its own. @param {any} old @returns {Entry[]} */
function entriesOf({ game, past, future }) {
  const same = (/** @type {Game} */ other) => other.puzzle.board === game.puzzle.board;
  const [before, after] = /** @type {[Game[], Entry["future"]]} */ ([past.map(gameOf), future.map((/** @type {any} */ next) => ({ ...next, game: gameOf(next.game) }))]);
  const entry = { game: gameOf(game), past: before.filter(same), future: after.filter((next) => same(next.game)) };
  const others = [...before, ...after.map((next) => next.game)].filter((other) => !same(other));
  return [game.doubt ? withSketch(entry, { ...sketchOf(entry.game), unsure: game.doubt.cells }) : entry, ...others.map(begun)];
}

/** A draft of tiles was the word on each cell. @param {Game} game @param {string[]} words @returns {Sketch} */
function tileSketch(game, words) {
  const labels = game.start.pieces.map(({ label }) => label);
  const pieces = words.flatMap((label, cell) => (labels.includes(label) ? [{ label, cells: [cell] }] : []));
  return sketchOf(game, pieces);
}

/** In a draft of blocks, walls and gates were pieces. @param {string} rules @param {{size: string, pieces: Piece[], home: Piece, anyLike: boolean}} old @returns {Sketch} */
function blockSketch(rules, { size, pieces, home, anyLike }) {
  const sketch = bare(rules);
  const cellsOf = (/** @type {string} */ symbol) => pieces.filter(({ label }) => label === symbol).map(({ cells }) => cells[0]);
  const [width, red] = [parseInt(size), pieces.find(({ label }) => label === home.label) ?? home];
  const drop = rules === "rush-hour" && home.cells[1] === home.cells[0] + 1 ? Math.floor(red.cells[0] / width) - Math.floor(home.cells[0] / width) : 0;
  return {
    ...sketch, puzzle: { ...sketch.puzzle, size, goal_means: anyLike ? "any-like-piece" : undefined },
    pieces: pieces.filter(({ label }) => !"#-".includes(label)).map(({ label, cells }) => ({ label, cells })),
    walls: cellsOf("#"), gates: cellsOf("-").map((cell) => ({ cell, names: [] })),
    homes: [{ label: home.label, cells: home.cells.map((cell) => cell + drop * width) }],
  };
}

export async function migrate() {
  const keys = Object.keys(sessionStorage).filter((key) => /^(entry |image |draft |reading$|last)/.test(key)).sort();
  const olds = keys.filter((key) => key.startsWith("entry ")).map((key) => ({ id: key.slice("entry ".length), ...get(key) }));
  olds.sort((a, b) => Number(a.id === get("last")) - Number(b.id === get("last")));
  const all = olds.flatMap(({ id, entry, notes }) => entriesOf(entry).map((one, i) => ({ id: i ? `${id}-${i}` : id, entry: one, notes, editing: !i && entry.editing })).reverse());

  /** Gives a draft to the latest game that suits it, or to a copy if that has one. @param {typeof all} hosts @param {(game: Game) => Sketch[]} steps */
  function attach(hosts, steps, at = 0) {
    const host = hosts.findLast(({ editing }) => editing) ?? hosts.at(-1);
    if (!host) return;
    const entry = { ...host.entry, draft: { steps: steps(host.entry.game), at, open: Boolean(host.editing) } };
    if (host.entry.draft) all.unshift({ ...host, id: store.newId(), entry });
    else host.entry = entry;
  }
  for (const key of keys.filter((name) => name.startsWith("draft ") && get(name)?.all.length > 1)) {
    const [kit, { all: steps, at }] = [key.slice("draft ".length), get(key)];
    const fitting = all.filter(({ entry: { game: { puzzle, start } } }) => kit === `${start.size} ${start.walls} ${new Position(puzzle, start).words().sort()}`);
    const building = all.filter(({ entry }) => entry.game.puzzle.kind === "blocks");
    if (Array.isArray(steps[0])) attach(fitting, (game) => steps.map((/** @type {string[]} */ words) => tileSketch(game, words)), at);
    else attach(building.length > 0 ? building : all, () => steps.map((/** @type {any} */ step) => blockSketch(kit, step)), at);
  }
  const reading = get("reading") ?? {};
  const [shot, whole] = [pictureOf(reading.shot), pictureOf(reading.whole)].filter(Boolean);
  const inUse = !reading.shot && all.some(({ entry }) => entry.game.picture?.id === shot?.id);
  if (shot && !inUse) attach(all, (game) => [{ ...sketchOf(game), sight: { shot, whole, crop: reading.crop }, state: "reading" }]);

  for (const [i, { id, entry, notes }] of all.entries()) {
    const saveAs = (/** @type {string} */ name) => {
      const kept = keptOf(name, entry, notes);
      return store.save({ ...kept, summary: { ...kept.summary, used: Date.now() - all.length + i } });
    };
    if (await saveAs(id)) continue;
    // This tab is a duplicate of one that came first, and their games may have gone different ways since.
    const copy = store.newId();
    await saveAs(copy);
    if (history.state?.id === id) history.replaceState({ id: copy }, "");
  }
  for (const key of keys) sessionStorage.removeItem(key);
}

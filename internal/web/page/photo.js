// The user's pictures: scaling them down, and cutting one into the tiles.

import { vary } from "./dom.js";
import * as store from "./store.js";

/** @import {Board} from "./board.js" */
/** @import {Picture} from "./game.js" */

/** The longest side that is kept or sent, which is ample for both drawing and reading. */
const side = 2048;
/** A drawing is kept without loss, which would blur what tells its pieces apart. A PNG of more bytes than this is a photograph. */
const mostExact = 2 << 20;

/** @type {Map<string, string>} */
const addresses = new Map();

/** Returns a part of a picture as a file of some size. @param {ImageBitmap} bitmap @param {number[]} part its edges @param {number[]} size @param {string} type */
async function copy(bitmap, [left, top, right, bottom], [width, height], type) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw pictures; type the board instead");
  context.imageSmoothingQuality = "high";
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, left, top, right - left, bottom - top, 0, 0, width, height);
  bitmap.close();
  /** @type {(as: string) => Promise<Blob|null>} */
  const save = (as) => new Promise((resolve) => canvas.toBlob(resolve, as, 0.92));
  const exact = type === "image/jpeg" ? null : await save("image/png");
  const blob = exact && exact.size <= mostExact ? exact : await save("image/jpeg");
  if (!blob) throw new Error("the picture cannot be kept; try a smaller one");
  return blob;
}

/** Keeps a file's picture, upright and scaled down. @param {File} file @returns {Promise<Picture>} */
export async function open(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`the file ${file.name} is not a picture that this browser can read; use PNG, JPEG or WebP`);
  });
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const size = [bitmap.width, bitmap.height].map((length) => Math.max(1, Math.round(length * scale)));
  const id = store.newId();
  store.pictures.set(id, await copy(bitmap, [0, 0, bitmap.width, bitmap.height], size, file.type));
  return { id, size };
}

/** Moves some edges outwards, as far as a picture of some size allows. @param {number[]} edges @param {number} by @param {number[]} size */
export const widen = (edges, by, size) => edges.map((at, i) => Math.max(0, Math.min(size[i % 2], at + (i < 2 ? -by : by))));

/** Returns a picture as a file, or a part of it with a little to spare, and where that begins. @param {Picture} picture @param {number[]} [crop] */
export async function encode({ id, size }, crop) {
  const blob = store.pictures.get(id);
  if (!blob) throw new Error("the picture is no longer kept; choose it again");
  if (!crop) return { blob, left: 0, top: 0 };
  const part = widen(crop, (crop[2] - crop[0]) / 50, size).map(Math.round);
  const [left, top, right, bottom] = part;
  return { blob: await copy(await createImageBitmap(blob), part, [right - left, bottom - top], blob.type), left, top };
}

/** Makes a picture an element's --picture. @param {HTMLElement} target @param {Picture} picture */
export function preview(target, { id }) {
  const blob = store.pictures.get(id);
  if (blob && !addresses.has(id)) addresses.set(id, URL.createObjectURL(blob));
  vary(target, { picture: blob ? `url("${addresses.get(id)}")` : "none" });
}

/** Shows on each tile the part of a picture where it belongs, or takes the picture off. @param {Board} board @param {Picture} [picture] */
export function paint(board, picture) {
  const { grid, pieces, layout: { walls, homes } } = board.position;
  board.root.classList.toggle("pictured", Boolean(picture));
  for (const spot of board.root.querySelectorAll(".missing")) spot.remove();
  if (!picture) return;
  // Unless a part is given, the picture covers the board, and what is too much is cut from both sides.
  const [width, height] = picture.size;
  const cell = Math.min(width / grid.width, height / grid.height);
  const [spareX, spareY] = [(width - cell * grid.width) / 2, (height - cell * grid.height) / 2];
  const [left, top, right, bottom] = picture.part ?? [spareX, spareY, width - spareX, height - spareY];
  const [cellX, cellY] = [(right - left) / grid.width, (bottom - top) / grid.height];
  preview(vary(board.root, { "picture-w": width / cellX, "picture-h": height / cellY }), picture);
  const unused = new Set(grid.cells().filter((place) => !walls.includes(place)));
  /** @param {HTMLElement} target @param {number} place */
  const cut = (target, place) => vary(target, { "home-x": grid.point(place).x + left / cellX, "home-y": grid.point(place).y + top / cellY });
  pieces.forEach(({ label }, id) => {
    const place = homes.find((home) => home.label === label && unused.has(home.cells[0]))?.cells[0];
    if (place === undefined) { // it may end on any wildcard
      vary(board.buttons[id], { picture: "none" });
    } else {
      unused.delete(place);
      cut(board.buttons[id], place);
    }
  });
  board.root.prepend(...[...unused].map((place) => cut(board.spot("missing", [place]), place)));
}

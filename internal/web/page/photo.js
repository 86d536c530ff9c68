// The user's picture: loading it, keeping it through a reload, and cutting it into the tiles.

import { vary } from "./dom.js";
import * as store from "./store.js";

/** @import {Board} from "./board.js" */
/** @import {Picture} from "./game.js" */

/** The longest side that is kept or sent, which is ample for both drawing and matching. */
const side = 2048;

/** The pictures that were opened since the page was loaded, with no loss. @type {Map<string, HTMLCanvasElement>} */
const exact = new Map();

/** Returns a picture as a data: address, with its size. @param {Picture} [picture] @returns {{address: string, size: number[]}|undefined} */
const stored = (picture) => picture && store.get(`image ${picture.id}`);

/** @param {Picture} picture */
export const sizeOf = (picture) => stored(picture)?.size ?? [1, 1];

/** @param {number} width @param {number} height */
function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw pictures; type the board instead");
  context.imageSmoothingQuality = "high";
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  return { canvas, context };
}

/** Keeps a file's picture, upright and scaled down. @param {File} file @returns {Promise<Picture>} */
export async function open(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`the file ${file.name} is not a picture that this browser can read; use PNG, JPEG or WebP`);
  });
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.max(1, Math.round(length * scale)));
  const { canvas, context } = blank(width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const id = store.newId();
  exact.set(id, canvas);
  // A drawing is kept as it is, since compression would blur the details that tell its pieces apart.
  const png = canvas.toDataURL();
  store.set(`image ${id}`, { address: png.length < 500_000 ? png : canvas.toDataURL("image/jpeg", 0.88), size: [width, height] });
  return { id, shape: width / height };
}

/** Returns a picture as a file, or a part of it with a little to spare, and where that begins. @param {Picture} picture @param {number[]} [crop] */
export async function encode(picture, crop) {
  const source = exact.get(picture.id) ?? Object.assign(new Image(), { src: stored(picture)?.address ?? "" });
  if (source instanceof HTMLImageElement) await source.decode().catch(() => Promise.reject(new Error("the picture is no longer kept; choose it again")));
  const size = sizeOf(picture);
  const spare = crop ? (crop[2] - crop[0]) / 50 : 0;
  const [left, top, right, bottom] = (crop ?? [0, 0, ...size]).map((at, i) => Math.round(Math.max(0, Math.min(size[i % 2], at + (i < 2 ? -spare : spare)))));
  const { canvas, context } = blank(right - left, bottom - top);
  context.drawImage(source, -left, -top);
  /** @type {Blob|null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("the picture cannot be sent; try a smaller one");
  return { blob, left, top };
}

/** @param {HTMLElement} target @param {Picture} [picture] */
export function preview(target, picture) {
  vary(target, { picture: stored(picture) ? `url("${stored(picture)?.address}")` : "none" });
}

/** Shows on each tile the part of a picture where it belongs, or takes the picture off. @param {Board} board @param {Picture} [picture] */
export function paint(board, picture) {
  const { grid, walls, pieces, homes } = board.scene;
  board.root.classList.toggle("pictured", Boolean(stored(picture)));
  for (const spot of board.root.querySelectorAll(".missing")) spot.remove();
  if (!picture || !stored(picture)) return;
  // Unless it is stretched, the picture covers the board, and what is too much is cut from both sides.
  const w = picture.stretched ? grid.width : Math.max(grid.width, grid.height * picture.shape);
  const h = picture.stretched ? grid.height : w / picture.shape;
  preview(vary(board.root, { "picture-w": w, "picture-h": h }), picture);
  const unused = new Set(Array.from({ length: grid.width * grid.height }, (_, cell) => cell).filter((cell) => !walls.includes(cell)));
  /** @param {HTMLElement} target @param {number} cell */
  const cut = (target, cell) => vary(target, { "home-x": grid.point(cell).x + (w - grid.width) / 2, "home-y": grid.point(cell).y + (h - grid.height) / 2 });
  pieces.forEach(({ label }, id) => {
    const cell = homes.find((home) => home.label === label && unused.has(home.cells[0]))?.cells[0];
    if (cell === undefined) { // it may end on any wildcard
      vary(board.buttons[id], { picture: "none" });
    } else {
      unused.delete(cell);
      cut(board.buttons[id], cell);
    }
  });
  board.root.prepend(...[...unused].map((cell) => cut(board.spot("missing", [cell]), cell)));
}

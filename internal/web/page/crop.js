// Showing the picture that a board was read from: the board alone, or all of it with corners that can be dragged.

import { element, make, vary } from "./dom.js";
import { arrowKeys, travel } from "./grid.js";
import { preview, widen } from "./photo.js";
import { gridOf } from "./sketch.js";

/** @import {Sight} from "./game.js" */
/** @import {Sketch} from "./sketch.js" */

/** The screenshot's width and height, and the left, top, right and bottom of the box, in its pixels. */
let [size, box] = [[1, 1], [0, 0, 1, 1]];

/** Gives an element some edges, as shares of the screenshot. @param {string} id @param {number[]} edges */
const bound = (id, edges) => vary(element(id), Object.fromEntries(["left", "top", "right", "bottom"].map((edge, i) => [edge, edges[i] / size[i % 2]])));
const place = () => bound("crop", box);

/** @param {Sketch} sketch @param {Sight} sight @param {boolean} cropping */
export function showCrop(sketch, { shot, bounds, crop }, cropping) {
  size = shot.size;
  box = bounds ?? crop ?? [0, 0, ...size];
  const view = widen(box, cropping ? Infinity : (box[2] - box[0]) / 12, size);
  vary(bound("sight", view), { shape: (view[2] - view[0]) / (view[3] - view[1]) }).classList.toggle("cropping", cropping);
  preview(element("screenshot"), shot);
  place();
  const grid = gridOf(sketch);
  const cells = bounds ? grid.cells().map((cell) => make("i", sketch.unsure.includes(cell) ? "unsure" : "")) : [];
  vary(element("crop-cells"), { columns: grid.width }).replaceChildren(...cells);
}

/** @param {(crop: number[]) => void} changed */
export function trackCrop(changed) {
  const least = 16;
  for (const [x, y, name] of /** @type {const} */ ([[0, 1, "Top left"], [2, 1, "Top right"], [0, 3, "Bottom left"], [2, 3, "Bottom right"]])) {
    const handle = vary(make("button", "handle"), { x: x / 2, y: (y - 1) / 2 });
    handle.setAttribute("aria-label", `${name} corner of the board`);
    element("crop").append(handle);
    /** @param {number} edge @param {number} to */
    const move = (edge, to) => {
      const [low, high] = edge < 2 ? [0, box[edge + 2] - least] : [box[edge - 2] + least, size[edge - 2]];
      box = box.with(edge, Math.round(Math.max(low, Math.min(high, to))));
      place();
    };
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = element("screenshot").getBoundingClientRect();
      move(x, ((event.clientX - left) / width) * size[0]);
      move(y, ((event.clientY - top) / height) * size[1]);
    });
    handle.addEventListener("pointerup", () => changed(box));
    handle.addEventListener("keydown", (event) => {
      const by = travel(arrowKeys[event.key] ?? "");
      if (by.x || by.y) event.preventDefault();
      move(x, box[x] + (by.x * size[0]) / 100);
      move(y, box[y] + (by.y * size[1]) / 100);
    });
    handle.addEventListener("keyup", (event) => arrowKeys[event.key] && changed(box));
  }
}

// Showing where a board was found in a screenshot, with corners that can be dragged.

import { element, make, vary } from "./dom.js";
import { arrowKeys, Grid, travel } from "./grid.js";
import { preview, sizeOf } from "./photo.js";

/** @import {Match} from "./api.js" */
/** @import {Picture} from "./game.js" */

/** The screenshot's width and height, and the left, top, right and bottom of the box, in its pixels. */
let [size, box] = [[1, 1], [0, 0, 1, 1]];

const place = () => vary(element("crop"), Object.fromEntries(["left", "top", "right", "bottom"].map((edge, i) => [edge, box[i] / size[i % 2]])));

/** @param {Picture} [shot] @param {number[]} [bounds] @param {Match} [match] */
export function showCrop(shot, bounds, match) {
  if (!shot) return;
  size = sizeOf(shot);
  box = bounds ?? [0, 0, ...size];
  preview(vary(element("screenshot"), { shape: shot.shape }), shot);
  place();
  const { width, height } = new Grid(match?.size ?? "1x1");
  vary(element("crop-cells"), { columns: width }).replaceChildren(...Array.from({ length: width * height }, (_, cell) => make("i", match?.unsure.includes(cell) ? "unsure" : "")));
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

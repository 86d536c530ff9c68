// Taps and drags, of a mouse or a finger alike.

/** @import {Board} from "./board.js" */
/** @import {Point} from "./grid.js" */

/**
 * A grip is a press: the piece under it or -1, and in cells where it began, is now, and has moved by.
 * @typedef {{id: number, from: Point, to: Point, by: Point}} Grip
 * @typedef {{tap: (grip: Grip) => void, drag: (grip: Grip) => void, drop: (grip: Grip) => void,
 *   cancel: (grip: Grip) => void}} Gestures
 */

/** How many pixels a tap may stray. */
const slack = 8;

/**
 * Reports the presses that begin on an element. A click by keyboard or screen reader is a tap.
 * @param {HTMLElement} source @param {Board} board @param {Gestures} gestures
 */
export function track(source, board, gestures) {
  /** @type {{down: PointerEvent, id: number, from: Point, dragging: boolean}|undefined} */
  let press;
  let released = -Infinity;

  /** @param {"pointermove"|"pointerup"|"pointercancel"} type @param {(grip: Grip, dragging: boolean) => void} report */
  const follow = (type, report) => source.addEventListener(type, (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    const { down, id, from } = press;
    const dragging = (press.dragging ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > slack);
    const to = board.pointOf(event);
    if (type !== "pointermove") [press, released] = [undefined, event.timeStamp];
    report({ id, from, to, by: { x: to.x - from.x, y: to.y - from.y } }, dragging);
  });

  source.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    press = { down, id: board.pieceOf(down), from: board.pointOf(down), dragging: false };
    source.setPointerCapture(down.pointerId);
  });
  follow("pointermove", (grip, dragging) => dragging && gestures.drag(grip));
  follow("pointerup", (grip, dragging) => (dragging ? gestures.drop(grip) : gestures.tap(grip)));
  follow("pointercancel", gestures.cancel);
  source.addEventListener("click", (event) => {
    if (event.detail > 0 && event.timeStamp - released < 1000) return; // the end of a press
    const nowhere = { x: -1, y: -1 };
    gestures.tap({ id: board.pieceOf(event), from: nowhere, to: nowhere, by: { x: 0, y: 0 } });
  });
}

// Playing by click, swipe and key. Each gesture only picks among the moves that are legal.

import { element } from "./dom.js";
import { arrowKeys, heading, travel } from "./grid.js";
import { dismiss, say } from "./notice.js";
import { track } from "./pointer.js";

/** @import {Motion} from "./api.js" */
/** @import {Board} from "./board.js" */
/** @import {Point} from "./grid.js" */
/** @import {Grip} from "./pointer.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<string, string|undefined>} */
const letterKeys = { w: "U", s: "D", a: "L", d: "R" };
/** The button that each key presses. @type {Record<string, string|undefined>} */
const shortcuts = { u: "undo", r: "redo", h: "hint", 0: "restart", p: "watch", n: "forward" };

/** @param {Motion[]} legal @param {number} id */
const movesOf = (legal, id) => legal.filter((m) => m.pieces[0] === id);

/** Returns a piece's step in a direction, or else the only such step of any piece. @param {Motion[]} legal @param {number} id @param {string} letter */
function toward(legal, id, letter) {
  const steps = legal.filter((m) => m.path === letter);
  const single = steps.filter((m) => m.pieces.length === 1);
  return movesOf(steps, id)[0] ?? (single.length === 1 ? single[0] : undefined);
}

/** Returns the move that ends nearest to a drag, unless staying put is nearer. @param {Motion[]} moves @param {Point} by */
function nearest(moves, by) {
  const miss = (/** @type {string} */ path) => Math.hypot(travel(path).x - by.x, travel(path).y - by.y);
  const best = moves.toSorted((a, b) => miss(a.path) - miss(b.path)).at(0);
  return best && miss(best.path) < miss("") + 0.4 ? best : undefined; // a flick of a third of a cell will do
}

/** @param {Session} session @param {Board} board */
export function setUpControls(session, board) {
  let chosen = -1;
  const choose = (/** @type {number} */ id) => board.mark("chosen", [(chosen = id)]);
  session.on("load", () => (chosen = -1));

  /** @param {(legal: Motion[]) => Motion|undefined} pick */
  function move(pick) {
    const motion = pick(session.position.legal());
    if (!motion) return;
    dismiss();
    session.dispatchEvent(new Event("move"));
    session.play([motion.move]);
  }

  /** A piece with one move makes it. One with more waits for a tap on a free cell. @param {Motion[]} legal @param {Grip} grip */
  function tapped(legal, { id, to }) {
    const { grid, pieces } = board.position;
    if (id < 0) {
      const reaching = legal.filter((m) => grid.shift(pieces[m.pieces[0]].cells, travel(m.path)).includes(grid.cell(to)));
      return movesOf(reaching, chosen).toSorted((a, b) => a.path.length - b.path.length).at(0);
    }
    const moves = movesOf(legal, id);
    choose(moves.length > 1 ? id : -1);
    if (moves.length !== 1) say(moves.length ? "Chosen. Use an arrow key, or click a free cell." : `${pieces[id].label} cannot move.`);
    return moves.length === 1 ? moves[0] : undefined;
  }

  const carries = (/** @type {Grip} */ { id }) => id >= 0 && session.puzzle.kind === "blocks";
  const letGo = (/** @type {Grip} */ { id }) => id in board.buttons && board.hold(id);
  track(board.root, board, {
    tap: (grip) => move((legal) => tapped(legal, grip)),
    drag(grip) {
      if (carries(grip)) board.hold(grip.id, travel(nearest(movesOf(session.position.legal(), grip.id), grip.by)?.path ?? ""));
    },
    drop(grip) {
      move((legal) => (carries(grip) ? nearest(movesOf(legal, grip.id), grip.by) : toward(legal, grip.id, heading(grip.by))));
      letGo(grip);
    },
    cancel: letGo,
  });
  board.root.addEventListener("focusin", (event) => chosen >= 0 && board.pieceOf(event) >= 0 && choose(-1));

  addEventListener("keydown", (event) => {
    // A slider and a menu take the arrows, and a field every key.
    const takers = arrowKeys[event.key] ? "input, textarea, select, #trials-frame" : "input:not([type=range]), textarea";
    const typing = event.target instanceof Element && event.target.matches(takers) || document.querySelector("dialog[open]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || session.drafted) return;
    const key = event.key.toLowerCase();
    const letter = arrowKeys[event.key] ?? letterKeys[key];
    const shortcut = shortcuts[key];
    if (letter) {
      const id = chosen >= 0 ? chosen : board.pieceOf(event);
      // A tile that was only clicked has the focus too, but is not what the keys mean.
      const meant = board.buttons[id]?.tabIndex === 0;
      move((legal) => (meant ? movesOf(legal, id).find((m) => m.path === letter) : toward(legal, -1, letter)));
    } else if (shortcut && element(shortcut).offsetParent) {
      element(shortcut).click();
    } else {
      return;
    }
    event.preventDefault();
  });

  // The second half of a double tap must not land on whatever the first put there.
  let last = { what: "", x: 0, y: 0, time: -Infinity };
  addEventListener("click", (event) => {
    const control = event.target instanceof Element ? event.target.closest("button:not(.piece), summary") : null;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const what = `${control?.id} ${control?.textContent}`;
    const touched = event instanceof PointerEvent && event.pointerType === "touch" && time - last.time < 350 && Math.hypot(x - last.x, y - last.y) < 24;
    if (!event.isTrusted) return;
    if (control && (event.detail > 1 || touched) && what !== last.what) {
      event.stopPropagation();
      event.preventDefault();
    }
    last = { what, x, y, time };
  }, true);
}

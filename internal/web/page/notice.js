// Telling the user things: in the flow of the page, below their cause, and through a screen reader.

import { element } from "./dom.js";
import { messageOf, sentence } from "./words.js";

/** The control that the user's last action was on, if it was on one. @type {Element|undefined} */
export let cause;
for (const type of ["click", "change", "submit", "keydown", "paste", "drop", "popstate"]) {
  addEventListener(type, ({ target }) => {
    const pressed = target instanceof Element && /^(click|change|submit)$/.test(type);
    cause = pressed ? target : undefined;
  }, true);
}

const notice = element("notice");

/** Tells a screen reader what the eye sees anyway. @param {string} text */
export function say(text) {
  element("speech").textContent = text;
}

/** A notice about no control in particular goes below the board and its buttons. @param {string} text @param {boolean} serious @param {Element} [near] */
function show(text, serious, near) {
  const row = near?.closest("#side :is(.row, form, li, #solver), #comparison .heading, #editor :is(.row, figure)");
  if (row?.getClientRects().length) row.after(notice);
  else element(element("editor").hidden ? "game-tools" : "editor-ends").after(notice);
  notice.textContent = element(serious ? "alarm" : "speech").textContent = text;
  notice.classList.toggle("error", serious);
  notice.hidden = false;
  if (serious) notice.scrollIntoView({ block: "nearest" });
}

/** Shows a remark until the next action. @param {string} text */
export function tell(text, near = cause) {
  show(text, false, near);
}

/** Shows an error until the next action. @param {unknown} error @param {Element} [near] */
export function complain(error, near) {
  show(sentence(messageOf(error)), true, near);
}

export function dismiss() {
  notice.hidden = true;
  element("alarm").textContent = "";
}

// Telling the user things: on the screen, and through a screen reader.

import { element, onClick } from "./dom.js";
import { sentence } from "./words.js";

let timer = 0;

/** Tells a screen reader what the eye sees anyway. @param {string} text */
export function say(text) {
  element("speech").textContent = text;
}

/** @param {string} text @param {boolean} serious */
function show(text, serious) {
  clearTimeout(timer);
  element("notice-text").textContent = element(serious ? "alarm" : "speech").textContent = text;
  element("notice").classList.toggle("error", serious);
  element("notice").togglePopover(false); // so that it comes out above any dialog
  element("notice").togglePopover(true);
}

/** Shows a passing remark. @param {string} text */
export function tell(text) {
  show(text, false);
  timer = setTimeout(dismiss, 4000);
}

/** Shows an error until the next action. @param {unknown} error */
export function complain(error) {
  show(sentence(error instanceof Error ? error.message : String(error)), true);
}

export function dismiss() {
  element("notice").togglePopover(false);
  element("alarm").textContent = "";
}

onClick("notice-close", dismiss);

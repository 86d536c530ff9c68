// Finding and making elements. Text only ever goes in as text.

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const dialog = (id) => find(id, HTMLDialogElement);
/** @param {string} id */
export const form = (id) => find(id, HTMLFormElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {string} className @param {...(string|Node)} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Sets custom properties. @template {HTMLElement} T @param {T} target @param {Record<string, string|number>} values */
export function vary(target, values) {
  for (const [name, value] of Object.entries(values)) target.style.setProperty(`--${name}`, String(value));
  return target;
}

/** Dims a button, which unlike disabling it leaves the focus there. @param {string} id @param {boolean} enabled */
export function enable(id, enabled) {
  element(id).setAttribute("aria-disabled", String(!enabled));
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  const button = element(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && action());
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Says whether the user's last action was with a pointer. */
let pointing = false;
addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", () => (pointing = false), true);

/** A menu that was used by pointer gives the keys back to the board. @param {string} id @param {(value: string) => unknown} action */
export function onChoose(id, action) {
  select(id).addEventListener("change", () => {
    if (pointing) element(element("editor").hidden ? "board" : "draft").focus({ preventScroll: true });
    action(select(id).value);
  });
}

/** Asks the user to agree to something. @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function ask(question, yes) {
  const box = dialog("question");
  element("question-text").textContent = question;
  element("question-yes").textContent = yes;
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }));
}

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Brings the board into view, which on a phone is far from the controls. */
export function showStage() {
  const { top } = element("stage").getBoundingClientRect();
  if (top < 0 || !matchMedia("(min-width: 54rem) and (min-height: 32rem)").matches) element("stage").scrollIntoView({ block: "start", behavior: calm() ? "auto" : "smooth" });
}

// The editor, which takes the game's place while its draft is open. It knows nothing of tiles or blocks: a
// tool turns each key and stroke into the next sketch. A draft stays with its game, and confirming it makes another.

import { arranger, finishTyping, numbered } from "./arranger.js";
import { ask, element, enable, input, make, onChoose, onClick, select, showStage } from "./dom.js";
import { draw, trackStrokes } from "./easel.js";
import { chosenGoal, isNamed, nextGoal, prepare, withSketch } from "./game.js";
import { arrowKeys, travel } from "./grid.js";
import { complain, dismiss, say } from "./notice.js";
import { painter } from "./painter.js";
import { bare, gridOf, openCells, pieceOn, puzzleOf, sketchOf } from "./sketch.js";

/** @import {Session} from "./session.js" */
/** @import {Sketch} from "./sketch.js" */

/** @param {Sketch} sketch */
const toolOf = (sketch) => (sketch.puzzle.kind === "tiles" ? arranger : painter);

/** Reports whether two sketches differ in more than the cursor, the brush and what is half typed. @param {Sketch} a @param {Sketch} b */
const differ = (a, b) => /** @type {const} */ (["puzzle", "pieces", "walls", "gates", "homes", "entered"]).some((part) => a[part] !== b[part]);

/** Opens the editor on a game's own board, to be checked against where it came from. @param {Session} session */
export function correct(session) {
  const sketch = sketchOf(session.game);
  session.sketch({ ...sketch, entered: openCells(sketch), sight: session.game.sight });
}

/** @param {Sketch} sketch */
function show(sketch) {
  const { puzzle, sight, state } = sketch;
  const [grid, tool, tiles] = [gridOf(sketch), toolOf(sketch), puzzle.kind === "tiles"];
  element("editor").dataset.kind = puzzle.kind;
  element("editor").style.setProperty("--columns", String(grid.width));
  element("editor-title").textContent = sight ? "Check the board" : tiles ? "Enter the tiles" : "Build a layout";
  element("editor-help").textContent = tool.help(sketch);
  element("editor-clear").textContent = tiles ? "In order" : "Clear";
  for (const id of ["editor-done", "editor-solve"]) enable(id, !state);
  draw(sketch);

  const keys = tool.keys(sketch);
  const keypad = element("keypad");
  if (keypad.textContent !== keys.map(({ text }) => text).join("")) keypad.replaceChildren(...keys.map(({ text }) => make("button", "", text)));
  keypad.querySelectorAll("button").forEach((button, i) => {
    button.value = keys[i].key;
    button.classList.toggle("used", Boolean(keys[i].used));
    if (!tiles) button.setAttribute("aria-pressed", String(keys[i].on));
    if (keys[i].key === "Backspace") button.setAttribute("aria-label", "Backspace");
  });
  select("editor-kit").value = puzzle.rules ?? "tiles";
  select("editor-width").value = String(grid.width);
  select("editor-height").value = String(grid.height);
  select("editor-goal").value = isNamed(puzzle.goal) ? puzzle.goal ?? "" : "own";
  input("any-like").checked = puzzle.goal_means === "any-like-piece";
}

/** Says why tiles that were typed may not be the ones that were meant. The last has only one place left. @param {Sketch} sketch */
function misgiving(sketch) {
  const { entered, unsure, sight, puzzle } = sketch;
  const missing = openCells(sketch).filter((cell) => !entered.includes(cell) && !unsure.includes(cell)).length;
  if (puzzle.kind !== "tiles") return "";
  if (unsure.length > 0 && !sight) return "A label was entered twice, so the outlined cells may be wrong.";
  return entered.length > 0 && missing > 1 ? `${missing} cells have not been entered.` : "";
}

/** Makes a game of the open sketch. @param {Session} session */
async function confirm(session) {
  const { game: host, id, drafted } = session;
  if (!drafted) return;
  const sketch = finishTyping(drafted);
  const { picture, sight, puzzle: { kind } } = sketch;
  const question = misgiving(sketch);
  if (question && !(await ask(`${question} Use the board as it is shown?`, "Use it"))) return;
  const made = await prepare({ ...puzzleOf(sketch), metric: kind === host.puzzle.kind ? host.puzzle.metric : undefined });
  if (session.id !== id || session.drafted !== drafted) return;
  session.redraft({ open: false, spent: true });
  if (JSON.stringify(made.puzzle) === JSON.stringify(host.puzzle) && sight === host.sight && host.at === 0) return;
  // A picture whose pieces look alike brings a goal in which they share a label.
  const alike = Boolean(picture && sight?.whole) && !isNamed(made.puzzle.goal);
  const brought = sight ? { chosen: host.puzzle.kind === "tiles" ? chosenGoal(host) : "last", alike } : made.puzzle.goal === host.puzzle.goal ? host.brought : undefined;
  session.open({ ...made, picture, sight, copied: true, brought: kind === "tiles" ? brought : undefined });
}

/** @param {Session} session */
export function setUpEditor(session) {
  const step = (/** @type {number} */ by) => {
    const { steps = [], at = 0 } = session.entry.draft ?? {};
    dismiss();
    if (at + by in steps) session.redraft({ at: at + by });
  };

  /** What was half typed is no step of its own, so Undo takes back a whole label. @param {Sketch} next */
  function change(next) {
    const { entry, drafted } = session;
    if (!entry.draft || !drafted) return;
    const { steps, at } = entry.draft;
    if (!differ(drafted, next)) return session.redraft({ steps: steps.with(at, next) });
    const settled = { ...entry, draft: { ...entry.draft, steps: steps.with(at, { ...drafted, typed: "" }) } };
    return session.commit(withSketch(settled, next));
  }

  /** Does something by hand, after which the board is the user's, and reports whether it could be done. @param {(sketch: Sketch) => Sketch} action */
  function use(action) {
    const { drafted } = session;
    if (!drafted || drafted.state === "reading") return false;
    dismiss();
    try {
      const next = action(drafted);
      change(differ(drafted, next) ? { ...next, state: undefined } : next);
      const { cursor, pieces, walls } = next;
      if (cursor >= 0) say(`${gridOf(next).describe(cursor)}: ${pieceOn(pieces, cursor)?.label ?? (walls.includes(cursor) ? "wall" : "empty")}.`);
      return true;
    } catch (error) {
      change({ ...drafted, typed: "" });
      complain(error);
      return false;
    }
  }

  /** Makes a change that may need the server. @param {(sketch: Sketch) => Sketch|Promise<Sketch>} action */
  const remake = (action) => session.act(async () => {
    const { drafted } = session;
    const next = drafted && await action(drafted);
    if (next && session.drafted === drafted) change(next);
  });

  /** @param {string} key */
  function press(key) {
    const { drafted, entry: { draft } } = session;
    if (key !== "Backspace") {
      const ready = !drafted?.typed || use((sketch) => finishTyping(sketch, key));
      if (ready) use((sketch) => toolOf(sketch).press(sketch, key));
    } else if (drafted?.typed) {
      use((sketch) => ({ ...sketch, typed: "" }));
    } else if (draft?.steps[draft.at - 1]?.puzzle === drafted?.puzzle) { // it takes back entries, but not a whole board
      step(-1);
    }
  }

  /** With Shift, an arrow is a drag of one cell. Paint then adds that cell to the piece. @param {Sketch} sketch @param {string} letter @param {boolean} drag */
  function arrow(sketch, letter, drag) {
    const typed = finishTyping(sketch);
    const from = typed.cursor < 0 ? openCells(typed).at(-1) ?? 0 : typed.cursor;
    const [to] = gridOf(typed).shift([from], travel(letter));
    if (to < 0) return { ...typed, cursor: from };
    if (!drag) return typed.puzzle.kind === "tiles" ? arranger.stroke(typed, [to]) : { ...typed, cursor: to };
    const grown = typed.brush === "paint" ? pieceOn(typed.pieces, from)?.cells ?? [] : [];
    return toolOf(typed).stroke(typed, [from, ...grown, to]);
  }

  /** @type {Sketch|undefined} */
  let shown;
  session.on("change", () => {
    const { drafted, entry: { draft } } = session;
    const was = shown;
    element("editor").hidden = !drafted;
    document.body.classList.toggle("editing", Boolean(drafted));
    if (drafted && draft && (drafted !== shown || !session.busy)) {
      show(drafted);
      enable("editor-undo", draft.at > 0);
      enable("editor-redo", draft.at < draft.steps.length - 1);
    }
    shown = drafted;
    if (Boolean(was) === Boolean(drafted)) return;
    element(drafted ? "draft" : "board").focus({ preventScroll: true });
    showStage();
  });

  /** Goes on with an unfinished draft of the same game as a fresh sketch, or else begins with that. @param {Sketch} fresh */
  function open(fresh) {
    const { draft } = session.entry;
    const rules = draft?.steps[draft.at].puzzle.rules;
    if (draft && !draft.spent && (rules === fresh.puzzle.rules || rules === "free" && fresh.puzzle.rules)) session.redraft({ open: true });
    else session.sketch(fresh);
  }
  onClick("resume", () => session.redraft({ open: true }));
  onClick("arrange", () => session.act(async () => {
    const { game } = session;
    const goal = nextGoal(game);
    const fresh = goal === game.puzzle.goal ? game : { ...game, ...(await prepare({ ...game.puzzle, goal })) };
    open(sketchOf(fresh));
  }));
  onClick("build", () => open([select("kit").value, "free"].includes(session.puzzle.rules ?? "") ? sketchOf(session.game) : bare(select("kit").value)));
  onClick("correct", () => correct(session));
  session.on("change", () => {
    const { game, draft } = session.entry;
    element("correct").hidden = !game.sight;
    element("resume").hidden = !draft || Boolean(draft.spent);
  });

  // A draft in which nothing was done is not worth coming back to.
  onClick("editor-cancel", () => session.redraft({ open: false, spent: session.entry.draft?.steps.length === 1 && !session.drafted?.sight }));
  onClick("editor-undo", () => step(-1));
  onClick("editor-redo", () => step(1));
  onClick("editor-clear", () => use((sketch) => toolOf(sketch).clear(sketch)));
  onClick("editor-reset", () => use(({ sight }) => ({ ...sketchOf(session.game, session.position.pieces), sight })));
  for (const id of ["editor-clear", "editor-reset"]) onClick(id, () => element("draft").focus({ preventScroll: true }));
  onClick("editor-done", () => session.act(() => confirm(session)));
  onClick("editor-solve", () => session.act(async () => {
    await confirm(session);
    if (!session.drafted) session.dispatchEvent(new Event("solve"));
  }));

  // The labels of a picture's pieces depend on the size and the goal, so with another it is read again.
  const reread = (/** @type {Sketch} */ sketch, /** @type {{size?: string, goal?: string}} */ wanted) => (
    sketch.sight?.whole && /** @type {Sketch} */ ({ ...sketch, puzzle: { ...sketch.puzzle }, sight: { ...sketch.sight, ...wanted }, state: "reading" }));
  for (const side of ["editor-width", "editor-height"]) {
    select(side).append(...Array.from({ length: 20 }, (_, i) => make("option", "", String(i + 1))));
    onChoose(side, () => {
      const size = `${select("editor-width").value}x${select("editor-height").value}`;
      remake((sketch) => reread(sketch, { size }) ?? toolOf(sketch).resize(sketch, size));
    });
  }
  onChoose("editor-goal", (goal) => remake(async (sketch) => {
    const again = reread(sketch, { goal });
    if (again) return again;
    const { puzzle, start: { homes } } = await prepare({ ...puzzleOf(sketch), goal });
    return { ...sketch, puzzle: { ...sketch.puzzle, goal: puzzle.goal }, homes };
  }));
  onChoose("editor-kit", (kit) => remake(async (sketch) => {
    const { puzzle, sight, pieces } = sketch;
    if (kit !== "tiles" && puzzle.kind === "blocks" && pieces.length > 1) return { ...sketch, puzzle: { ...puzzle, rules: kit } };
    return { ...(kit === "tiles" ? await numbered({ ...puzzle, size: "4x4" }) : bare(kit)), sight, state: sight && "unread" };
  }));
  input("any-like").addEventListener("change", () => {
    use((sketch) => ({ ...sketch, puzzle: { ...sketch.puzzle, goal_means: input("any-like").checked ? "any-like-piece" : undefined } }));
  });

  trackStrokes((cells) => (session.drafted ? toolOf(session.drafted).trace(session.drafted, cells) : []), (cells) => use((sketch) => toolOf(sketch).stroke(sketch, cells)));
  element("keypad").addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && press(target.value));
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    const command = event.ctrlKey || event.metaKey;
    const onControl = target instanceof Element && target.matches("button, input, summary");
    if (!session.drafted || event.altKey || event.defaultPrevented || target instanceof HTMLSelectElement || element("question").hasAttribute("open")) return;
    if (key === "Escape") {
      element("editor-cancel").click();
    } else if (command && /^[zy]$/i.test(key)) {
      step(key === "y" || shiftKey ? 1 : -1);
    } else if (command || onControl && (key === "Enter" || key === " ")) {
      return;
    } else if (key === "Enter") {
      if (!use(finishTyping)) return;
      const sketch = session.drafted;
      if (sketch.entered.length > 0 && sketch.unsure.length === 0 && !misgiving(sketch)) element("editor-done").click();
    } else if (arrowKeys[key] || [...key].length === 1 || key === "Backspace" || key === "Delete") {
      element("draft").focus({ preventScroll: true }); // or Space and Enter would press the last button again
      if (arrowKeys[key]) use((sketch) => arrow(sketch, arrowKeys[key] ?? "", shiftKey));
      else press(key);
    } else {
      return;
    }
    event.preventDefault();
  });
}

// The one state of the page. It is an entry of the browser's history, which changes only by commit;
// all else on the page is drawn from it.

import * as games from "./game.js";
import { extend, movesOf } from "./guide.js";
import * as knowledge from "./knowledge.js";
import { cause, complain, dismiss } from "./notice.js";
import { plainGame } from "./plain.js";
import { newId } from "./store.js";

/** @import {Motion} from "./api.js" */
/** @import {Draft, Entry, Game} from "./game.js" */
/** @import {Sketch} from "./sketch.js" */

/**
 * Listeners hear "leave" before another entry takes over, "load" when the pieces are new ones, "move" when
 * the user makes one, "solve" when they ask for a solution, and "change" after anything at all.
 */
export class Session extends EventTarget {
  id = "";
  entry = games.begun(plainGame("1 0"));
  #replayed = games.replay(this.entry.game);
  /** What is known of the current position. */
  known = knowledge.recall("");
  /** The key of the position whose next move is pointed out as a hint. */
  hinted = "";
  /** The moves that the guide shows from here, if it leads from here. @type {string[]|undefined} */
  guided;
  /** Says that a search has only just begun, so that its best is not yet worth showing. */
  early = false;
  /** How many presses of Back or Forward have still to be shown. */
  journeys = 0;

  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {"leave"|"load"|"move"|"solve"|"change"} type @param {() => void} listener */
  on(type, listener) {
    this.addEventListener(type, listener);
  }

  /** Runs the actions that need the server one at a time, and shows each error beside its cause. @param {() => unknown} action */
  act(action) {
    dismiss();
    const near = cause;
    const busy = (/** @type {number} */ more) => document.body.classList.toggle("busy", (this.#waiting += more) > 0);
    busy(1);
    this.#queue = this.#queue.then(action).catch((error) => complain(error, near)).then(() => {
      busy(-1);
      this.refresh(); // so that a menu which asked for what failed goes back
    });
    return this.#queue;
  }

  /** Makes an entry the state, unless its moves are illegal. @param {Entry} entry */
  commit(entry, id = this.id) {
    const replayed = games.replay(entry.game);
    const fresh = id !== this.id || entry.game.start !== this.game.start;
    [this.id, this.entry, this.#replayed] = [id, entry, replayed];
    if (fresh) this.dispatchEvent(new Event("load"));
    this.refresh();
  }

  /** Draws the page again, with whatever has been learned. */
  refresh() {
    if (!this.id) return;
    knowledge.carry(this.position, this.keys, this.line);
    this.known = knowledge.recall(this.key);
    const { guide } = this.game;
    if (guide && !guide.stages && !guide.ways[this.key] && this.known.left && !this.early) {
      this.entry = { ...this.entry, game: { ...this.game, guide: extend(guide, this.position, [this.known.moves]) } };
    }
    this.guided = movesOf(this.game.guide, this.position);
    this.dispatchEvent(new Event("change"));
  }

  /** Goes on to another entry, from which Back returns. @param {Entry} entry */
  visit(entry, id = newId()) {
    games.replay(entry.game); // which may throw
    this.dispatchEvent(new Event("leave"));
    // If the user has gone Back meanwhile, a new stop would cut off the way Forward. The game is still kept.
    if (this.journeys === 0) history.pushState({ id }, "");
    this.commit(entry, id);
  }

  /** Starts a new game. @param {Game} game */
  open(game) {
    this.visit(games.begun(game));
  }

  /** Starts a new game at the stop that the browser's history has come to. @param {Game} game */
  begin(game) {
    this.commit(games.begun(game), newId());
  }

  /** Goes on with the same game under another id. @param {string} id */
  rename(id) {
    if (history.state?.id === this.id) history.replaceState({ id }, "");
    this.id = id;
    this.refresh();
  }

  /** Opens the editor. @param {Sketch} sketch */
  sketch(sketch) {
    this.commit(games.withSketch(this.entry, sketch));
  }

  /** Changes the game's draft, if it has one. @param {Partial<Draft>} changes */
  redraft(changes) {
    const { draft } = this.entry;
    if (draft) this.commit({ ...this.entry, draft: { ...draft, ...changes } });
  }

  /** Changes the puzzle in a step that Undo takes back. @param {Partial<Game>} changes */
  edit(changes) {
    this.commit(games.edit(this.entry, { ...this.game, ...changes }));
  }

  /** Changes how the game is shown. @param {Partial<Game>} changes */
  amend(changes) {
    this.commit({ ...this.entry, game: { ...this.game, ...changes } });
  }

  /** @param {number} place */
  go(place) {
    this.commit({ ...this.entry, game: games.goTo(this.game, place) });
  }

  /** Makes legal moves. @param {string[]} words */
  play(words) {
    const { guided } = this;
    this.commit(games.play(this.entry, words, words.every((word, i) => word === guided?.[i])));
  }

  get game() { return this.entry.game; }
  get puzzle() { return this.game.puzzle; }
  get line() { return this.#replayed.line; }
  get keys() { return this.#replayed.keys; }
  get key() { return this.keys[this.game.at]; }
  /** It must not be played on. */
  get position() { return this.#replayed.position; }
  get busy() { return this.#waiting > 0; }

  /** The sketch that is open in the editor, if one is. */
  get drafted() {
    const { draft } = this.entry;
    return draft?.open ? draft.steps[draft.at] : undefined;
  }

  /** Returns the count of moves at a place in the line, by the metric. @param {number} place */
  lengthAt(place) {
    return this.line[place - 1]?.length ?? 0;
  }

  /** The next few moves that the user may see. @returns {Motion[]} */
  get ahead() {
    const position = this.position.clone();
    return (this.guided?.slice(0, 8) ?? this.known.moves.slice(0, Number(this.hinted === this.key))).map((move) => position.play(move));
  }
}

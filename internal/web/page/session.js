// The one state of the page. It is an entry of the browser's history, which changes only by commit;
// all else on the page is drawn from it.

import * as games from "./game.js";
import * as knowledge from "./knowledge.js";
import { complain, dismiss } from "./notice.js";
import { plainGame } from "./plain.js";
import { newId } from "./store.js";

/** @import {Motion} from "./api.js" */
/** @import {Entry, Game} from "./game.js" */

/**
 * Listeners hear "leave" before another entry takes over, "edit" before the puzzle is changed, "load" when
 * the pieces are new ones, "move" when the user makes one, and "change" after anything at all.
 */
export class Session extends EventTarget {
  id = "";
  /** @type {Entry} */
  entry = { game: plainGame("1 0"), past: [], future: [] };
  #replayed = games.replay(this.entry.game);
  /** What is known of the current position. */
  known = knowledge.recall("");
  /** The key of the position whose next move is pointed out as a hint. */
  hinted = "";

  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {"leave"|"edit"|"load"|"move"|"change"} type @param {() => void} listener */
  on(type, listener) {
    this.addEventListener(type, listener);
  }

  /** Runs the actions that need the server one at a time, and shows their errors. @param {() => unknown} action */
  act(action) {
    dismiss();
    const busy = (/** @type {number} */ more) => document.body.classList.toggle("busy", (this.#waiting += more) > 0);
    busy(1);
    this.#queue = this.#queue.then(action).catch(complain).then(() => {
      busy(-1);
      this.refresh(); // so that a menu which asked for what failed goes back
    });
    return this.#queue;
  }

  /** Makes an entry the state, unless its moves are illegal. @param {Entry} entry */
  commit(entry, id = this.id) {
    const replayed = games.replay(entry.game);
    const fresh = id !== this.id || entry.game.start !== this.game.start;
    if (id !== this.id) this.dispatchEvent(new Event("leave"));
    [this.id, this.entry, this.#replayed] = [id, entry, replayed];
    if (fresh) this.dispatchEvent(new Event("load"));
    this.refresh();
  }

  /** Draws the page again, with whatever has been learned. */
  refresh() {
    if (!this.id) return;
    knowledge.carry(this.position, this.keys, this.line);
    this.known = knowledge.recall(this.key);
    this.dispatchEvent(new Event("change"));
  }

  /** Goes on to another entry, from which Back returns. @param {Entry} entry */
  visit(entry, id = newId()) {
    if (this.id && history.state?.id !== this.id) return; // the user has gone Back or Forward meanwhile, and this would cut that way off
    games.replay(entry.game); // which may throw
    this.dispatchEvent(new Event("leave"));
    history[this.id ? "pushState" : "replaceState"]({ id }, "");
    this.id = "";
    this.commit(entry, id);
  }

  /** Starts a new game, which keeps the picture of the last. @param {Game} game */
  open(game) {
    this.visit({ game: { picture: game.puzzle.kind === "tiles" ? this.game.picture : undefined, ...game }, past: [], future: [] });
  }

  /** Changes the puzzle in a step that Undo takes back. @param {Partial<Game>} changes */
  edit(changes) {
    this.dispatchEvent(new Event("edit"));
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

  /** The moves that the guide shows from here, or none if it does not lead from here. */
  get guided() {
    const { guide, moves, at } = this.game;
    if (!guide) return undefined;
    if (!guide.lesson) return this.known.left === undefined ? undefined : this.known.moves;
    const lesson = guide.lesson.moves;
    return at >= guide.from && moves.slice(guide.from, at).every((move, i) => move === lesson[i]) ? lesson.slice(at - guide.from) : undefined;
  }

  /** The next few moves that the user may see. @returns {Motion[]} */
  get ahead() {
    const position = this.position.clone();
    return (this.guided?.slice(0, 8) ?? this.known.moves.slice(0, Number(this.hinted === this.key))).map((move) => position.play(move));
  }
}

// A worker that runs the solver, and the requests to it. They speak the protocol of "slide serve --stdio".

import { InputError, LimitError, ProcessError } from "./errors.js";
import { onAbort } from "./signals.js";

/**
 * A worker is sent its settings, and then lines. It sends back text, or news of itself.
 * @typedef {{memory?: number, cache?: string, wasm?: string}} Settings
 * @typedef {string|{loaded: true}|{failed: string}} Message
 * @typedef {{post: (message: Settings|string) => void, hold: (needed: boolean) => void, end: () => void}} Thread
 * @typedef {Record<string, ((data: any) => void)|undefined>} Listeners
 * @typedef {{listeners?: Listeners, resolve: (data: unknown) => void, reject: (error: unknown) => void}} Asker
 */

/** What differs between browsers and Node. node.js replaces it. */
export const platform = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,

  /** @param {(message: Message) => void} hear @returns {Thread} */
  spawn(hear) {
    // Bundlers find the worker by just this form.
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => hear(data));
    worker.addEventListener("error", () => hear({ failed: "the solver cannot be loaded; check the connection, and try again" }));
    return { post: (message) => worker.postMessage(message), hold() {}, end: () => worker.terminate() };
  },
};

/** The worker reads nothing more, not even a cancel, while 500 requests are unanswered. */
const mostUnanswered = 400;

export class Connection {
  /** @type {Thread|undefined} */
  #thread;
  /** The requests that have no answer yet, by their ids. @type {Map<number, Asker>} */
  #open = new Map();
  /** The lines of those that wait to be sent. @type {Map<number, string>} */
  #unsent = new Map();
  /** How many the worker has still to answer, those that were cancelled included. */
  #unanswered = 0;
  #lastId = 0;
  #settings;
  /** It is called whenever a worker has its solver. */
  onload = () => {};

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /** Starts the worker, unless it is running. */
  start() {
    if (this.#thread) return this.#thread;
    let unfinished = "";
    const thread = platform.spawn((message) => {
      if (this.#thread !== thread) return;
      if (typeof message === "string") {
        const lines = (unfinished + message).split("\n");
        unfinished = lines.pop() ?? "";
        for (const line of lines) this.#hear(JSON.parse(line));
      } else if ("failed" in message) {
        this.close(message.failed);
      } else {
        this.onload();
      }
    });
    thread.post(this.#settings);
    return (this.#thread = thread);
  }

  /** @param {{id: number, event: string, cause?: string, data: any}} line */
  #hear({ id, event, cause, data }) {
    const asker = this.#open.get(id);
    try {
      if (event === "result") asker?.resolve(data);
      else if (event === "error") asker?.reject(new (cause === "bad-input" || cause === "too-large" ? InputError : LimitError)(data.error));
      else asker?.listeners?.[event]?.(data);
    } catch (error) { // a listener's fault ends its own request, and no other
      asker?.reject(error);
    }
    if (id && (event === "result" || event === "error")) this.#unanswered--;
    this.#send();
  }

  /**
   * Returns a route's answer. The listeners hear its events, by their names.
   * @param {string} route @param {object} request @param {{listeners?: Listeners, signal?: AbortSignal}} [options] @returns {Promise<any>}
   */
  async ask(route, request, { listeners, signal } = {}) {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const line = JSON.stringify({ id, route, request, events: Boolean(listeners) });
    const forget = onAbort(signal, () => this.#open.get(id)?.reject(signal?.reason));
    try {
      return await new Promise((resolve, reject) => {
        this.#open.set(id, { listeners, resolve, reject });
        this.#unsent.set(id, line);
        this.start().hold(true);
        this.#send();
      });
    } catch (error) {
      if (!this.#unsent.has(id)) this.#thread?.post(`${JSON.stringify({ id, route: "cancel" })}\n`);
      throw error;
    } finally {
      forget();
      this.#open.delete(id);
      this.#unsent.delete(id);
      this.#thread?.hold(this.#open.size > 0);
    }
  }

  #send() {
    for (const [id, line] of this.#unsent) {
      if (this.#unanswered >= mostUnanswered) return;
      this.#thread?.post(`${line}\n`);
      this.#unsent.delete(id);
      this.#unanswered++;
    }
  }

  /** Ends the worker, and rejects what it had not answered. The next request starts another. */
  close(reason = "the solver was closed") {
    this.#thread?.end();
    this.#thread = undefined;
    this.#unanswered = 0;
    this.#unsent.clear();
    for (const { reject } of this.#open.values()) reject(new ProcessError(reason));
  }
}

// A solver's workers. Each has one thread, so lists and pictures get more of them.

import { Connection, platform } from "./connection.js";
import { InputError, SlideError } from "./errors.js";

/** @import {Limits} from "../index.js" */

/** So many requests of a list are under way for each worker, which keeps the others busy behind a hard one. */
const ahead = 100;
/** A list that has taken so many milliseconds is worth the start of more workers. */
const patience = 500;

/** This is as much as a phone lets a tab have. WebAssembly never gives any back. */
const usualMemory = 512 << 20;

export class Pool {
  /** @param {Limits & {wasm?: string}} limits */
  constructor({ threads = Math.min(4, platform.cores), memory = usualMemory, cache, wasm, ...unknown }) {
    for (const name of Object.keys(unknown)) throw new InputError(`there is no limit "${name}"; use threads, memory or cache`);
    if (!Number.isInteger(threads) || threads < 1) throw new InputError(`threads cannot be ${threads}; give a whole number from 1`);
    if (!(memory >= 16 << 20 && memory <= 2 ** 31)) throw new InputError(`memory cannot be ${memory}; give a number of bytes, from 16 MiB to 2 GiB`);
    this.searchers = Array.from({ length: threads }, () => new Connection({ memory, cache, wasm }));
    this.reader = new Connection({ memory, cache, wasm });
  }

  /** Reading a picture does not take turns with a search, so it has a worker of its own. @type {Connection["ask"]} */
  ask(route, request, options) {
    return (route === "picture" ? this.reader : this.searchers[0]).ask(route, request, options);
  }

  /**
   * Works on many items at once, and yields the results in order. An error is thrown in its turn.
   * @template Item, Result
   * @param {Iterable<Item>|AsyncIterable<Item>} items
   * @param {(item: Item, ask: (route: string, request: object) => Promise<any>) => Promise<Result>} work
   * @param {{signal?: AbortSignal, batched?: boolean}} options batched says that each item is many boards
   * @returns {AsyncGenerator<Result, void>}
   */
  async *many(items, work, { signal, batched }) {
    const began = performance.now();
    const workers = () => (performance.now() - began < patience ? this.searchers.slice(0, 1) : this.searchers);
    /** @type {{result: Promise<Result>, stop: AbortController, done: boolean}[]} */
    const waiting = [];
    const abort = () => waiting.forEach(({ stop }) => stop.abort(signal?.reason));
    let index = 0;
    async function oldest() {
      try {
        return await waiting[0].result;
      } catch (error) {
        if (error instanceof SlideError && !batched) error.message = `the board at index ${index}: ${error.message}`;
        throw error;
      } finally {
        waiting.shift();
        index++;
      }
    }
    signal?.addEventListener("abort", abort);
    try {
      for await (const item of items) {
        signal?.throwIfAborted();
        const [stop, idlest] = [new AbortController(), workers().reduce((a, b) => (b.load < a.load ? b : a))];
        const job = { stop, done: false, result: work(item, (route, request) => idlest.ask(route, request, { signal: stop.signal })) };
        job.result.catch(() => {}).then(() => (job.done = true));
        waiting.push(job);
        while (waiting[0]?.done || waiting.length >= workers().length * (batched ? 2 : ahead)) yield await oldest();
      }
      while (waiting.length > 0) yield await oldest();
    } finally {
      signal?.removeEventListener("abort", abort);
      abort();
    }
  }

  close() {
    for (const connection of [...this.searchers, this.reader]) connection.close();
  }
}

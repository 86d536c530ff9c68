// A solver's workers. Each has one thread, so lists and pictures get more of them.

import { Connection, platform } from "./connection.js";
import { InputError } from "./errors.js";

/** @import {Limits} from "../index.js" */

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

  close() {
    for (const connection of [...this.searchers, this.reader]) connection.close();
  }
}

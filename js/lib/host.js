// Running the solver's WebAssembly inside a worker. internal/site/worker is its source.

import "./wasm_exec.js";

/** @import {Message, Settings} from "./connection.js" */

/**
 * Tables are files, by their names. Failing to read or keep one does no harm: it is built again.
 * @typedef {{names: () => Promise<unknown[]>, load: (name: string) => Promise<unknown>, save: (name: string, file: Uint8Array) => Promise<unknown>}} Tables
 * @typedef {{post: (message: Message) => void, compile: (settings: Settings) => Promise<WebAssembly.Module>, tables: (settings: Settings) => Tables}} Surroundings
 */

/** Returns the function that takes the worker's messages, of which the first is its settings. @param {Surroundings} surroundings */
export function serve({ post, compile, tables }) {
  let lines = "";
  let wake = () => {};
  const decoder = new TextDecoder();
  // A message comes back sooner than any timer may fire.
  const { port1, port2 } = new MessageChannel();

  /** Returns what the Go code calls. @param {Settings} settings */
  function hostOf(settings) {
    const { names, load, save } = tables(settings);
    return {
      memory: settings.memory,
      names,
      load,
      save: (/** @type {string} */ name, /** @type {Uint8Array} */ file) => save(name, file).catch(() => {}),
      async receive() {
        while (!lines) await new Promise((resolve) => (wake = () => resolve(undefined)));
        const received = lines;
        lines = "";
        return received;
      },
      send: (/** @type {Uint8Array} */ bytes) => post(decoder.decode(bytes, { stream: true })),
      breathe: () => new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(undefined);
      }),
    };
  }

  /** @param {Settings} settings */
  async function run(settings) {
    const go = new (/** @type {any} */ (Object.assign(globalThis, { host: hostOf(settings) })).Go)();
    go.exit = () => post({ failed: "the solver stopped, perhaps for want of memory; try again" });
    const instance = await WebAssembly.instantiate(await compile(settings), go.importObject);
    post({ loaded: true });
    await go.run(instance);
  }

  return (/** @type {Settings|string} */ message) => {
    if (typeof message === "string") {
      lines += message;
      wake();
    } else {
      run(message).catch((error) => post({ failed: `the solver cannot be loaded (${error?.message}); try again` }));
    }
  };
}

// The Web Worker that runs the solver, and gives it the page's lines and the browser's storage.

importScripts("wasm_exec.js");

{
  /** @type {string[]} */
  const lines = [];
  let wake = () => {};
  addEventListener("message", ({ data }) => {
    lines.push(data);
    wake();
  });
  const decoder = new TextDecoder();
  let unfinished = "";

  /** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
  const outcome = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
  const database = (async () => {
    const opening = indexedDB.open("slide");
    opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
    return outcome(opening);
  })();
  /** @template T @param {IDBTransactionMode} mode @param {(tables: IDBObjectStore) => IDBRequest<T>} ask */
  const withTables = async (mode, ask) => outcome(ask((await database).transaction("tables", mode).objectStore("tables")));
  // A message comes back sooner than any timer may fire.
  const { port1, port2 } = new MessageChannel();

  /** What the Go code calls. */
  const host = {
    async receive() {
      while (lines.length === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
      return lines.shift();
    },
    /** @param {Uint8Array} bytes */
    send(bytes) {
      const whole = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
      unfinished = whole.pop() ?? "";
      for (const line of whole) postMessage(JSON.parse(line));
    },
    breathe: () => new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(undefined);
    }),
    names: () => withTables("readonly", (tables) => tables.getAllKeys()),
    /** @param {string} name */
    load: (name) => withTables("readonly", (tables) => tables.get(name)),
    /** @param {string} name @param {Uint8Array} file */
    save: (name, file) => withTables("readwrite", (tables) => tables.put(file, name)).catch(() => undefined),
  };

  const run = async () => {
    const go = new (/** @type {any} */ (Object.assign(globalThis, { host })).Go)();
    const { body } = await fetch("solver.bin");
    const wasm = new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
    const { instance } = await WebAssembly.instantiateStreaming(wasm, go.importObject);
    postMessage({ event: "loaded" });
    await go.run(instance);
  };
  run().then(
    () => postMessage({ event: "failed", data: "the solver stopped, perhaps for want of memory; try again" }),
    () => postMessage({ event: "failed", data: "the solver cannot be loaded; check the connection, and try again" }),
  );
}

// The solver's worker in a browser, which keeps its tables in IndexedDB.

import { serve } from "./host.js";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {string} name */
async function connect(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
  return outcome(opening);
}

const hear = serve({
  post: (message) => postMessage(message),

  // The file is gzipped. Given a name that said so, some hosts would have the browser unzip it and others not.
  async compile({ wasm }) {
    const response = await fetch(wasm ?? new URL("./solver.bin", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} has the status ${response.status}`);
    const body = wasm ? response.body : response.body?.pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  },

  tables({ cache = "slide-solver" }) {
    const database = connect(cache);
    database.catch(() => {}); // each use says so
    /** @template T @param {IDBTransactionMode} mode @param {(tables: IDBObjectStore) => IDBRequest<T>} ask */
    const withTables = async (mode, ask) => outcome(ask((await database).transaction("tables", mode).objectStore("tables")));
    return {
      names: () => withTables("readonly", (tables) => tables.getAllKeys()),
      load: (name) => withTables("readonly", (tables) => tables.get(name)),
      save: (name, file) => withTables("readwrite", (tables) => tables.put(file, name)),
    };
  },
});

addEventListener("message", ({ data }) => hear(data));

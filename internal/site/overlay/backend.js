// The way to the service in the static site: lines of the pipe protocol, to a Web Worker.

/** @import {Listeners, Send} from "../../web/page/api.js" */

/** @typedef {{listeners?: Listeners, resolve: (data: unknown) => void, reject: (error: unknown) => void}} Asker */

/** The workers that are running, and the requests to each that have no answer yet. @type {Map<string, {worker: Worker, open: Map<number, Asker>}>} */
const running = new Map();
let lastId = 0;
start("solver");

/** @param {string} name */
function start(name) {
  const started = { worker: new Worker(new URL("worker.js", import.meta.url)), open: new Map() };
  const { worker, open } = started;
  running.set(name, started);
  // The next request starts another.
  const fail = (/** @type {string} */ reason) => {
    worker.terminate();
    running.delete(name);
    for (const { reject } of open.values()) reject(new Error(reason));
  };
  worker.addEventListener("error", () => fail("the solver cannot be loaded; check the connection, and try again"));
  worker.addEventListener("message", ({ data: { id, event, data } }) => {
    const request = open.get(id);
    if (event === "result" || event === "error") open.delete(id);
    if (event === "loaded") keepOffline();
    else if (event === "failed") fail(data);
    else if (event === "result") request?.resolve(data);
    else if (event === "error") request?.reject(new Error(data.error));
    else request?.listeners?.[/** @type {keyof Listeners} */ (event)]?.(data);
  });
  return started;
}

/** It waits for the solver, or that would be fetched twice at once. Browsers allow it only over HTTPS and on localhost. */
function keepOffline() {
  navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => undefined);
}

/** @param {string|File} value @returns {Promise<string>} */
function textOf(value) {
  return typeof value === "string" ? Promise.resolve(value) : new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject, onload: () => resolve(String(reader.result).split(",")[1]) });
    reader.readAsDataURL(value);
  });
}

/** @type {Send} */
export async function send(route, given, listeners, signal) {
  const request = given instanceof FormData ? Object.fromEntries(await Promise.all([...given].map(async ([name, value]) => [name, await textOf(value)]))) : given;
  const id = ++lastId;
  // A worker has one thread, so pictures have one of their own, and keep no search waiting.
  const name = route === "picture" ? "reader" : "solver";
  const { worker, open } = running.get(name) ?? start(name);
  const post = (/** @type {object} */ line) => worker.postMessage(`${JSON.stringify({ id, ...line })}\n`);
  return new Promise((resolve, reject) => {
    open.set(id, { listeners, resolve, reject });
    post({ route, request, events: Boolean(listeners) });
    signal?.addEventListener("abort", () => {
      if (open.delete(id)) post({ route: "cancel" });
      reject(signal.reason);
    });
  });
}

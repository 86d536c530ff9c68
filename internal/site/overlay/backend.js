// The way to the service in the static site: lines of the pipe protocol, to a Web Worker.

/** @import {Listeners, Send} from "../../web/page/api.js" */

/** The requests that have no answer yet. @type {Map<number, {listeners?: Listeners, resolve: (data: unknown) => void, reject: (error: unknown) => void}>} */
const open = new Map();
let lastId = 0;
/** @type {Worker|undefined} */
let worker = start();

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  // The next request starts another.
  const fail = (/** @type {string} */ reason) => {
    started.terminate();
    worker = undefined;
    for (const { reject } of open.values()) reject(new Error(reason));
    open.clear();
  };
  started.addEventListener("error", () => fail("the solver cannot be loaded; check the connection, and try again"));
  started.addEventListener("message", ({ data: { id, event, data } }) => {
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
  const post = (/** @type {object} */ line) => worker?.postMessage(`${JSON.stringify({ id, ...line })}\n`);
  worker ??= start();
  return new Promise((resolve, reject) => {
    open.set(id, { listeners, resolve, reject });
    post({ route, request, events: Boolean(listeners) });
    signal?.addEventListener("abort", () => {
      if (open.delete(id)) post({ route: "cancel" });
      reject(signal.reason);
    });
  });
}

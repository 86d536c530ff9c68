// The way to the service in the static site: through the JavaScript package, to its workers.

import { toBase64 } from "./lib/bytes.js";
import { Pool } from "./lib/pool.js";
import { keepOffline } from "./updates.js";

/** @import {Send} from "../../web/page/api.js" */

// Safari cannot unzip before 16.4.
const wasm = "DecompressionStream" in globalThis ? undefined : new URL("lib/solver.wasm", import.meta.url).href;
const pool = new Pool({ threads: 1, cache: "slide", wasm });
const [solver] = pool.searchers;
// Any sooner, the solver would be fetched twice at once, or share the processor as it starts.
solver.onload = () => void setTimeout(keepOffline, 500);
solver.start();

/** @param {FormData} form */
async function fieldsOf(form) {
  const texts = [...form].map(async ([name, value]) => [name, typeof value === "string" ? value : await toBase64(value)]);
  return Object.fromEntries(await Promise.all(texts));
}

/** @type {Send} */
export const send = async (route, request, listeners, signal) => pool.ask(route, request instanceof FormData ? await fieldsOf(request) : request, { listeners, signal });

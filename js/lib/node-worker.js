// The solver's worker in Node, which keeps its tables in a folder.

import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { parentPort, threadId } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { serve } from "./host.js";

/** Returns a folder inside the command's own. The command's tables may be too big for a worker. */
function usualCache() {
  const { SLIDE_CACHE, LOCALAPPDATA = homedir(), XDG_CACHE_HOME } = process.env;
  /** @type {Record<string, string|undefined>} */
  const caches = { win32: LOCALAPPDATA, darwin: join(homedir(), "Library", "Caches") };
  return join(SLIDE_CACHE || join(caches[process.platform] ?? (XDG_CACHE_HOME || join(homedir(), ".cache")), "slide"), "js");
}

parentPort?.on("message", serve({
  post: (message) => parentPort?.postMessage(message),

  compile: () => WebAssembly.compile(gunzipSync(readFileSync(new URL("./solver.bin", import.meta.url)), { chunkSize: 1 << 20 })),

  tables: ({ cache = usualCache() }) => ({
    names: () => readdir(cache),
    load: (name) => readFile(join(cache, name)),
    // It is written before the answer is sent, since Node may end as soon as it has that.
    async save(name, file) {
      const unfinished = join(cache, `${name}.${process.pid}-${threadId}`);
      mkdirSync(cache, { recursive: true });
      writeFileSync(unfinished, file);
      renameSync(unfinished, join(cache, name));
    },
  }),
}));

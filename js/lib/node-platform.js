// Workers in Node.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { platform } from "./connection.js";

platform.cores = availableParallelism();

platform.spawn = (hear) => {
  // Node's own flags, such as --input-type, are for the main script.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", hear);
  worker.on("error", (error) => hear({ failed: `the solver failed: ${error.message}` }));
  worker.on("exit", () => hear({ failed: "the solver stopped; try again" }));
  return { post: (message) => worker.postMessage(message), hold: (needed) => (needed ? worker.ref() : worker.unref()), end: () => worker.terminate() };
};

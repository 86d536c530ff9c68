// Working on a list with several workers, and giving its results in order.

import { ProcessError, SlideError } from "./errors.js";
import { onAbort } from "./signals.js";

/** @import {Connection} from "./connection.js" */

/** @typedef {(route: string, request: object) => Promise<any>} Ask */

/** A list that has taken so many milliseconds is worth the start of more workers. */
const patience = 500;
/** A worker is sent one request at a time, unless answers come fewer milliseconds apart than this. Then it is sent a batch. */
const [quick, batch] = [10, 64];

/** Returns the function that gives each request to the first worker with room for it. @param {Connection[]} workers @param {AbortController} stop @returns {Ask} */
function dispatcher(workers, stop) {
  const { signal } = stop;
  const loads = [0];
  /** @type {((worker: Connection) => Promise<unknown>)[]} */
  const queue = [];
  let [depth, answered] = [1, -Infinity];

  function dispatch() {
    for (let i = 0; i < loads.length; i++) {
      for (const send of queue.splice(0, Math.max(0, depth - loads[i]))) {
        loads[i]++;
        send(workers[i]).then(() => {
          [depth, answered] = [performance.now() - answered < quick ? batch : 1, performance.now()];
          loads[i]--;
          dispatch();
        });
      }
    }
  }

  const timer = setTimeout(() => {
    loads.push(...workers.slice(1).map(() => 0));
    dispatch();
  }, patience);
  onAbort(signal, () => clearTimeout(timer));
  return (route, request) => new Promise((resolve, reject) => {
    queue.push((worker) => worker.ask(route, request, { signal }).then(resolve, (error) => {
      if (error instanceof ProcessError) stop.abort(error); // or the rest would start the worker again
      reject(error);
    }));
    dispatch();
  });
}

/**
 * Yields what some work makes of each item. An error of the work, or of the list itself, is thrown in its turn.
 * @template Item, Result
 * @param {Connection[]} workers
 * @param {Iterable<Item>|AsyncIterable<Item>} items
 * @param {(item: Item, ask: Ask) => Promise<Result>} work
 * @param {{signal?: AbortSignal, parts?: boolean}} options parts says that each item is many boards
 * @returns {AsyncGenerator<Result, void>}
 */
export async function* inOrder(workers, items, work, { signal, parts }) {
  const stop = new AbortController();
  const ask = dispatcher(workers, stop);
  const source = (async function* () {
    yield* items;
  })();
  const ahead = workers.length * (parts ? 2 : 2 * batch);
  /** @type {{result: Promise<Result>, done: boolean}[]} */
  const jobs = [];
  let [reading, ended, count, wake] = [false, false, 0, () => {}];

  /** @param {Promise<Result>} result */
  function add(result) {
    const job = { result, done: false };
    jobs.push(job);
    result.catch(() => {}).then(() => {
      job.done = true;
      wake();
    });
  }

  async function read() {
    reading = true;
    try {
      while (!ended && jobs.length < ahead && !stop.signal.aborted) {
        const step = await source.next();
        const index = count++;
        if (step.done) ended = true;
        else add(work(step.value, ask).catch((error) => Promise.reject(parts ? error : naming(index, error))));
      }
    } catch (error) {
      ended = true;
      add(Promise.reject(error));
    }
    reading = false;
    wake();
  }

  const forget = onAbort(signal, () => {
    stop.abort(signal?.reason); // at once, even if the caller is busy with the last result
    wake();
  });
  try {
    while (!ended || jobs.length > 0) {
      signal?.throwIfAborted();
      if (!reading && !ended && jobs.length < ahead && !stop.signal.aborted) void read();
      const oldest = jobs[0]?.done ? jobs.shift() : undefined;
      if (oldest) yield await oldest.result;
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
  } finally {
    forget();
    stop.abort();
    source.return().catch(() => {});
  }
}

/** @param {number} index @param {unknown} error */
function naming(index, error) {
  if (error instanceof SlideError && !(error instanceof ProcessError)) error.message = `the board at index ${index}: ${error.message}`;
  return error;
}

// Hearing of an abort. Thousands of requests may share a signal, and Node warns of more than ten listeners.

/** @type {WeakMap<AbortSignal, Set<() => void>>} */
const actions = new WeakMap();

/** Has something done if a signal is aborted, and returns the function that calls that off. @param {AbortSignal|undefined} signal @param {() => void} action */
export function onAbort(signal, action) {
  if (!signal) return () => {};
  const all = actions.get(signal) ?? new Set();
  if (!actions.has(signal)) signal.addEventListener("abort", () => all.forEach((one) => one()));
  actions.set(signal, all.add(action));
  return () => all.delete(action);
}

// The way to the service: over HTTP, to the server that sent the page. The static site has another.

/** @import {Listeners, Send} from "./api.js" */

/** @param {string} route @param {object} request @param {RequestInit} options */
async function post(route, request, options) {
  const body = request instanceof FormData ? request : new Blob([JSON.stringify(request)], { type: "application/json" });
  const response = await fetch(`api/v1/${route}`, { method: "POST", body, ...options }).catch(() => {
    throw new Error('the server cannot be reached; start "slide serve" again, and try once more');
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `the server answered with status ${response.status}; try again`);
}

/** Passes on the events of a stream, and returns its result. EventSource cannot send a body. @param {Response} response @param {Listeners} listeners */
async function listen(response, listeners) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  let result;
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) break;
    const events = (pending + chunk.value).split("\n\n");
    pending = events.pop() ?? "";
    for (const event of events) {
      const [name, text] = event.split("\n").map((line) => line.slice(line.indexOf(" ") + 1));
      const data = JSON.parse(text);
      if (name === "error") throw new Error(data.error);
      if (name === "result") result = data;
      else listeners[/** @type {keyof Listeners} */ (name)]?.(data);
    }
  }
  if (!result) throw new Error("the server went away before it answered; try again");
  return result;
}

/** @type {Send} */
export async function send(route, request, listeners, signal) {
  const response = await post(route, request, { headers: listeners ? { Accept: "text/event-stream" } : {}, signal });
  return listeners ? listen(response, listeners) : response.json();
}

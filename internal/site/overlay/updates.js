// Starting the service worker, and telling the visitor when it has a new version.

/** @param {() => void} take */
function announce(take) {
  if (document.getElementById("update")) return;
  const button = Object.assign(document.createElement("button"), { id: "update", className: "quiet", textContent: "Update" });
  button.title = "A new version is ready. Your games are kept.";
  button.setAttribute("aria-label", `Update. ${button.title}`);
  button.addEventListener("click", take);
  // It takes the place of the name, so nothing moves.
  document.querySelector("h1")?.replaceChildren(button);
}

/** Browsers allow a service worker only over HTTPS and on localhost. The site works without one, but not offline. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register(new URL("../offline.js", import.meta.url)).catch(() => undefined);
  if (!registration) return;
  const version = new URL(".", import.meta.url).pathname.split("/").at(-2);
  // A worker says which version it holds, once it has all of that.
  const ask = () => (registration.waiting ?? registration.active)?.postMessage("version");
  const watch = () => registration.installing?.addEventListener("statechange", ask);
  workers.onmessage = ({ data }) => {
    if (data === version) return registration.waiting?.postMessage("take over");
    return announce(() => {
      workers.addEventListener("controllerchange", () => location.reload());
      if (registration.waiting) registration.waiting.postMessage("take over");
      else location.reload();
    });
  };
  registration.onupdatefound = watch;
  watch();
  if (workers.controller) ask();
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

// The service worker, which keeps the site's files. A new version takes over only once every tab of the
// old one has closed, so no page mixes the two.

{
  const self = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
  // These are filled in when the site is written.
  const { version, names } = { version: "", names: [""] };
  // Other sites on the same host share the caches.
  const ours = `slide ${self.registration.scope} `;

  self.addEventListener("install", (event) => {
    const requests = names.map((name) => new Request(name === "index.html" ? "./" : name, { cache: "no-cache" }));
    event.waitUntil(caches.open(ours + version).then((cache) => cache.addAll(requests)));
  });
  self.addEventListener("activate", (event) => {
    const outdated = (/** @type {string} */ name) => name.startsWith(ours) && name !== ours + version;
    event.waitUntil(caches.keys().then((all) => Promise.all(all.filter(outdated).map((name) => caches.delete(name)))));
  });
  self.addEventListener("fetch", (event) => {
    const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
    event.respondWith(caches.match(address, { cacheName: ours + version, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  });
}

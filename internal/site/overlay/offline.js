// The service worker. It keeps one whole version of the site, and shows that until it has all of the next. It asks
// the host on each visit, and goes away if the site has.

{
  const self = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
  /** This is filled in when the site is written. @type {{version: string, sums: Record<string, string>}} */
  const { version, sums } = { version: "", sums: {} };
  // Other sites on the same host share the caches.
  const ours = `slide ${self.registration.scope} `;
  /** How many milliseconds a visit waits for the host, before it is given the kept page. */
  const patience = 2000;

  const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(ours));

  /** Fails, and keeps nothing, unless the host has every file of this version, whole. */
  async function keep() {
    const needless = "DecompressionStream" in self ? "lib/solver.wasm" : "lib/solver.bin";
    const files = Object.entries(sums).filter(([name]) => name !== needless).map(async ([name, integrity]) => {
      const address = `${version}/${name}`;
      // The browser's cache has most of them, but may have a part of one from before the host had it all.
      const response = await fetch(address, { integrity }).catch(() => fetch(address, { integrity, cache: "reload" }));
      return { address, response };
    });
    // Some hosts have another page at the folder's address, and some have none at the file's.
    const pages = ["./", "index.html"].map(async (address) => {
      const fetched = await fetch(address, { cache: "no-cache" });
      const text = await fetched.text();
      return text.includes(version) ? [{ address, response: new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }) }] : [];
    });
    const [assets, found] = await Promise.all([Promise.all(files), Promise.all(pages)]);
    if (found.flat().length === 0) throw new Error("the page is of another version");
    const cache = await caches.open(ours + version);
    await Promise.all([...assets, ...found.flat()].map(({ address, response }) => cache.put(address, response)));
  }

  /** Returns the host's answer if that shows the site to be gone, and then lets the visitor go. @param {Request} request */
  async function successor(request) {
    const response = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
    if (response?.type === "opaqueredirect") return response;
    const gone = response && ([404, 410].includes(response.status) || response.ok && !/"slide-[0-9a-f]{16}\//.test(await response.clone().text()));
    if (!gone) return undefined;
    await self.registration.unregister();
    await Promise.all((await ourCaches()).map((name) => caches.delete(name)));
    return response;
  }

  /** @param {FetchEvent} event */
  async function answer(event) {
    const { request } = event;
    const address = request.url.replace(/[?#].*/, "");
    // A tab that is still open on the last version has its files too.
    if (request.mode !== "navigate") return await caches.match(address, { ignoreVary: true }) ?? fetch(request);
    const kept = await caches.match(address, { cacheName: ours + version });
    if (!kept) return fetch(request);
    const asking = successor(request);
    event.waitUntil(asking);
    return await Promise.race([asking, new Promise((resolve) => setTimeout(resolve, patience))]) ?? kept;
  }

  self.addEventListener("install", (event) => event.waitUntil(keep()));
  self.addEventListener("activate", (event) => event.waitUntil(ourCaches().then((names) => {
    const older = names.filter((name) => name !== ours + version);
    return Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  })));
  self.addEventListener("message", ({ data, source }) => (data === "version" ? source?.postMessage(version) : self.skipWaiting()));
  self.addEventListener("fetch", (event) => {
    const { mode, method, url } = event.request;
    if (method === "GET" && (mode === "navigate" || /\/slide-[0-9a-f]{16}\//.test(url))) event.respondWith(answer(event));
  });
}

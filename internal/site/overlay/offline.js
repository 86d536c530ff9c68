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
  /** A host that changes the files, as by minifying them, looks like one that has half of them. After so many milliseconds it is believed. */
  const longestDeploy = 15 * 60_000;

  const isWhole = (/** @type {string} */ page) => page.includes(version) && page.includes("</html>");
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
      return isWhole(text) ? [{ address, response: new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }) }] : [];
    });
    const [assets, found] = await Promise.all([Promise.all(files), Promise.all(pages)]);
    if (found.flat().length === 0) throw new Error("the page is of another version");
    const cache = await caches.open(ours + version);
    await Promise.all([...assets, ...found.flat()].map(({ address, response }) => cache.put(address, response)));
    // The page of a version with no folder cannot ask for this one, and would be shown until all its tabs had closed.
    if ((await ourCaches()).some((name) => !name.startsWith(`${ours}slide-`))) await self.skipWaiting();
  }

  /** Reports whether the host has had another version for a long time, and it still could not be kept. @param {string} other */
  async function isStuck(other) {
    const [cache, mark] = [await caches.open(ours + version), `${version}/seen-${other}`];
    const seen = await (await cache.match(mark))?.json();
    if (!seen) await cache.put(mark, new Response(String(Date.now())));
    return Date.now() - seen > longestDeploy && !self.registration.waiting;
  }

  /** Returns the host's answer, unless the kept page is better. If the site is gone, it lets the visitor go. @param {Request} request */
  async function hostsPage(request) {
    const response = await fetch(request, { cache: "no-cache" });
    if (response.type === "opaqueredirect" || response.status === 401) return response;
    const text = await response.clone().text();
    const named = /"(slide-[0-9a-f]{16})\//.exec(text)?.[1];
    if (response.ok && named === version) return isWhole(text) ? response : undefined;
    const gone = response.ok ? !named || await isStuck(named) : [403, 404, 410].includes(response.status);
    if (!gone) return undefined;
    await self.registration.unregister();
    await Promise.all((await ourCaches()).map((name) => caches.delete(name)));
    return response;
  }

  /** Deletes every version but this one and the last that was in use, which tabs may still have open. */
  async function tidy() {
    const others = (await ourCaches()).filter((name) => name !== ours + version);
    const used = await Promise.all(others.map((cacheName) => caches.match("in-use", { cacheName })));
    await Promise.all(others.filter((_, i) => i !== used.findLastIndex(Boolean)).map((name) => caches.delete(name)));
    await (await caches.open(ours + version)).put("in-use", new Response());
  }

  /** @param {FetchEvent} event */
  async function answer(event) {
    const { request } = event;
    const address = request.url.replace(/[?#].*/, "");
    // A tab that is still open on the last version has its files too.
    if (request.mode !== "navigate") return await caches.match(address, { ignoreVary: true }) ?? fetch(request);
    const kept = await caches.match(address, { cacheName: ours + version });
    if (!kept) return fetch(request);
    const asking = hostsPage(request).catch(() => undefined);
    event.waitUntil(asking);
    return await Promise.race([asking, new Promise((resolve) => setTimeout(resolve, patience))]) ?? kept;
  }

  self.addEventListener("install", (event) => event.waitUntil(keep()));
  self.addEventListener("activate", (event) => event.waitUntil(tidy()));
  self.addEventListener("message", ({ data, source }) => (data === "version" ? source?.postMessage(version) : self.skipWaiting()));
  self.addEventListener("fetch", (event) => {
    const { mode, method, url } = event.request;
    if (method === "GET" && (mode === "navigate" || /\/slide-[0-9a-f]{16}\//.test(url))) event.respondWith(answer(event));
  });
}

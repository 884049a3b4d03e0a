/**
 * A static site's service worker. It keeps one whole build, and takes over from the one before only when no
 * tab uses that. The build puts `SITE` in front of this file.
 */

{
  const worker = /** @type {any} */ (self);
  const { scope } = worker.registration;
  const cacheName = `svm-playground ${scope} ${SITE.build}`;
  const NAMED_BY_CONTENT = /^(assets|runtime)\//;
  const TIMEOUT_MS = 3000;

  const save = async () => {
    const cache = await caches.open(cacheName);
    /** @param {string} path */
    const request = (path) =>
      new Request(path, { cache: NAMED_BY_CONTENT.test(path) ? "force-cache" : "no-cache" });
    await cache.addAll(SITE.files.map(request));
    for (const path of SITE.pages) {
      const text = await (await fetch(path, { cache: "no-cache" })).text();
      if (!text.includes(SITE.build)) throw new Error(`${path} belongs to another build`);
      await cache.put(path, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
    }
  };

  const tidy = async () => {
    for (const name of await caches.keys())
      if (name.startsWith(`svm-playground ${scope} `) && name !== cacheName) await caches.delete(name);
    await worker.clients.claim();
  };

  /** @type {(request: Request, path: string) => Promise<Response>} network first, falling back to the cache after a timeout */
  const newest = async (request, path) => {
    const fresh = fetch(request, { cache: "no-cache" });
    const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
    const reply = await Promise.race([fresh, late]).catch(() => null);
    return reply && reply.status < 500 ? reply : ((await caches.match(path, { cacheName })) ?? fresh);
  };

  /** @type {(request: Request) => Promise<Response>} from any build, as a newer page may be open already */
  const saved = async (request) => (await caches.match(request.url, { ignoreVary: true })) ?? kept(request);

  /** @type {(request: Request) => Promise<Response>} a large data set is saved only once it has been chosen */
  const kept = async (request) => {
    const reply = await fetch(request);
    // A captive portal may answer with its login page.
    if (reply.status === 200 && !reply.headers.get("Content-Type")?.startsWith("text/html"))
      await (await caches.open(cacheName)).put(request.url, reply.clone()).catch(() => {});
    return reply;
  };

  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(save()));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(tidy()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const address = event.request.url.split(/[?#]/)[0];
    if (!address.startsWith(scope)) return;
    const path = address.slice(scope.length) || "index.html";
    if (SITE.pages.includes(path)) event.respondWith(newest(event.request, path));
    else if (SITE.files.includes(path) || NAMED_BY_CONTENT.test(path))
      event.respondWith(saved(event.request));
  });
}

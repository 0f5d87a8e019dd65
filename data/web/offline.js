// The service worker of a hosted page. It gives the kept copy of a file at once, and keeps a newer one for next time.

const FILES = ["./", "index.html", "manifest.json", "icon.svg"];
const cache = caches.open("murphy");

/** @typedef {Event & {request: Request, waitUntil: (work: Promise<unknown>) => void, respondWith: (response: Promise<Response>) => void}} WorkerEvent */

/** @param {WorkerEvent} event */
async function respond(event) {
  const { request } = event;
  const kept = await (await cache).match(request, { ignoreSearch: true });
  if (!kept) return fetch(request);
  event.waitUntil(cache.then((files) => files.add(kept.url)).catch(() => {}));
  return kept;
}

addEventListener("install", (event) => {
  /** @type {WorkerEvent} */ (event).waitUntil(cache.then((files) => files.addAll(FILES)));
});

addEventListener("fetch", (each) => {
  const event = /** @type {WorkerEvent} */ (each);
  event.respondWith(respond(event));
});

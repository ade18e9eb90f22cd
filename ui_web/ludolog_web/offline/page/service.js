// The service worker. It keeps all of one build, and serves that with no network.

/** `web build` fills this in: each file's name, type, size and hash. */
const BUILD = { id: "", files: /** @type {[string, string, number, string][]} */ ([]) };
const service = /** @type {any} */ (self);
const FAMILY = `ludolog site ${service.registration.scope} `;

/** The hashes keep a file of another build out, even if the site changes meanwhile. */
async function keepAll() {
  const cache = await caches.open(FAMILY + BUILD.id);
  const total = BUILD.files.reduce((sum, [, , size]) => sum + size, 0);
  let [loaded, told] = [0, 0];
  async function count(/** @type {number} */ bytes) {
    if ((loaded += bytes) < told + total / 100) return;
    told = loaded;
    for (const page of await service.clients.matchAll({ includeUncontrolled: true })) page.postMessage(told / total);
  }
  async function keep([name, type, , hash]) {
    const response = await fetch(name || "./", { cache: "no-cache" });
    const [reader, pieces] = [response.body.getReader(), []];
    for (let piece; (piece = (await reader.read()).value); count(piece.length)) pieces.push(piece);
    const blob = new Blob(pieces);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
    if (!response.ok || (hash && hash !== btoa(String.fromCharCode(...digest)))) throw new Error(`${name} is wrong.`);
    await cache.put(name || "./", new Response(blob, { headers: { "Content-Type": type } }));
  }
  await Promise.all(BUILD.files.map(keep));
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + BUILD.id);
  await Promise.all(others.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: FAMILY + BUILD.id })) ?? fetch(request);
}

service.oninstall = (event) => event.waitUntil(keepAll());
service.onactivate = (event) => event.waitUntil(takeOver());
service.onfetch = (event) => event.respondWith(answer(event.request));
service.onmessage = () => service.skipWaiting();

// Keeps a whole copy of one version of the site. VERSION and FILES are written above this line:
// each file with its hash, or with null for a page, which a host may add to.

const ROOT = registration.scope;
// Sites on one host share their caches. No address holds a space.
const FAMILY = `busstur ${ROOT} `;
const CACHE = FAMILY + VERSION;

async function whole(path) {
  const [address, integrity] = [ROOT + path, FILES[path]];
  // Its name tells its content, so an earlier version's copy will do.
  const kept = integrity && (await caches.match(address));
  if (kept) return kept;
  const response = await fetch(address, integrity ? { integrity } : { cache: "reload" });
  const content = await response.blob();
  const isOurs = integrity || (await content.text()).includes(VERSION);
  if (!response.ok || !isOurs) throw new Error(`${path} is not of this version`);
  // A fresh response, as a browser refuses one that was redirected.
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

// One file that is missing, damaged or of another version leaves the old version in place.
async function copyAll() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !kept.has(ROOT + path));
  await Promise.all(missing.map(async (path) => cache.put(ROOT + path, await whole(path))));
}

async function dropOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

// Hosts serve `folder/` from `folder/index.html`, and some `page` from `page.html`.
function fileAt(address) {
  const { origin, pathname } = new URL(address);
  if (!(origin + pathname).startsWith(ROOT)) return undefined;
  const path = (origin + pathname).slice(ROOT.length);
  return [path, `${path}index.html`, `${path}.html`].find((each) => Object.hasOwn(FILES, each));
}

async function takeOverIfAlone() {
  const open = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (open.filter(({ url }) => fileAt(url)).length > 1) throw new Error("Another page is open");
  await skipWaiting();
}

// A page names a job, and is told whether it was done.
async function doJob({ data, ports: [page] }) {
  const job = { copyAll, takeOverIfAlone }[data];
  page.postMessage(await job().then(() => true, () => false));
}

addEventListener("install", (event) => event.waitUntil(copyAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("message", (event) => event.waitUntil(doJob(event)));
addEventListener("fetch", (event) => {
  const path = event.request.method === "GET" && fileAt(event.request.url);
  if (!path) return;
  const copy = caches.match(ROOT + path, { cacheName: CACHE }).catch(() => null);
  event.respondWith(copy.then((found) => found ?? fetch(event.request)));
});

// The page's side of service-worker.js. Browsers offer that only on HTTPS and on localhost.

// The copy is made after the first hand is dealt, which it must not hold up.
const COPY_AFTER_MS = 1500;
const PATIENCE_FOR_UPDATE_MS = 4000;
const FIRST_RETRY_MS = 15000;
const MID_GAME = /[?&]page=(game-|companion|class)/;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function ownRegistration() {
  const found = await navigator.serviceWorker?.getRegistration(site.root).catch(() => null);
  // It may be that of a site in a folder above.
  return found?.scope === site.root.href ? found : null;
}

// Gives whether the service worker has done it.
function askFor(job, worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(job, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// A new version waits until no page of the old one is open. A reload leaves no such moment, so a
// page that is alone, and has not yet shown anything, makes one.
async function takeNewVersion() {
  const waiting = (await ownRegistration())?.waiting;
  if (!waiting || MID_GAME.test(location.search)) return;
  const taken = new Promise((resolve) => {
    navigator.serviceWorker.oncontrollerchange = () => resolve(true);
    askFor("takeOverIfAlone", waiting).then((done) => done || resolve(false));
  });
  if (await Promise.race([taken, pause(PATIENCE_FOR_UPDATE_MS)])) {
    location.reload();
    await new Promise(() => {});
  }
}

// See memory.js. One tab at a time does it, and the others find it done.
async function rememberPython() {
  const { cache, address } = site.python.memory;
  await navigator.locks.request(cache, async () => {
    if (await caches.match(address, { cacheName: cache })) return;
    const worker = new Worker(site.address("worker"), { type: "module" });
    worker.postMessage({ ...site.python, remember: true });
    await new Promise((done) => (worker.onmessage = worker.onerror = done));
    worker.terminate();
  });
}

// Gives the registration once its copy is whole.
async function makeCopy() {
  const script = new URL("service-worker.js", site.root);
  const registered = await navigator.serviceWorker.register(script).catch(() => null);
  const registration = registered ?? (await ownRegistration());
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => (worker.onstatechange = changed));
  }
  // Asked on every visit, as another app on the host may have emptied the caches.
  return worker?.state === "activated" && (await askFor("copyAll", worker)) ? registration : null;
}

async function keepOffline() {
  if (!navigator.serviceWorker) return;
  if (!(await ownRegistration())?.active) await pause(COPY_AFTER_MS);
  let registration;
  // On a train the line comes and goes without the browser ever calling itself offline.
  for (let wait = FIRST_RETRY_MS; !(registration = await makeCopy()); wait *= 2) {
    await Promise.race([pause(wait), new Promise((back) => (window.ononline = back))]);
  }
  site.worker.postMessage({ hold: site.later.map(site.address) });
  document.body.dataset.offline = "copied";
  // An installed app may stay open for weeks.
  const lookForNews = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForNews);
  lookForNews();
  await rememberPython();
  document.body.dataset.offline = "remembered";
}

// The first script of a page: it sets Python going, and shows how far it has come.

const site = JSON.parse(document.getElementById("site").textContent);
site.root = new URL(site.root, location.href);
site.address = (name) => new URL(site.files[name], site.root).href;
site.python = {
  files: Object.fromEntries(Object.keys(site.sizes).map((name) => [name, site.address(name)])),
  // The cache is that of service-worker.js.
  memory: { cache: `busstur ${site.root} ${site.version}`, address: `${site.root}memory` },
};
// No path holds a space, so no site's prefix is the start of another's.
document.body.dataset.storage = `busstur:${site.root.pathname} `;

const hasServer = location.protocol !== "file:";
site.fail = () => {
  document.getElementById("starting")?.remove();
  document.getElementById(hasServer ? "failed" : "no-server").hidden = false;
};

if (!hasServer) {
  site.fail();
} else {
  const bar = document.querySelector("#starting progress");
  const isTrainer = document.body.matches(".app") && !/[?&]page=\w/.test(location.search);
  const hand = site.hands[Math.floor(Math.random() * site.hands.length)];
  // Asked for before Python's megabytes are.
  if (isTrainer) site.hand = fetch(new URL(hand, site.root)).catch(() => null);
  const early = isTrainer ? [] : ["pages"];
  const awaited = ["wasm", "engine", "loader", "start", ...early];
  // The last stretch is Python's own start.
  bar.max = 1.15 * awaited.reduce((sum, name) => sum + site.sizes[name], 0);
  bar.value = 0;
  site.worker = new Worker(site.address("worker"), { type: "module" });
  site.worker.onerror = site.fail;
  site.worker.addEventListener("message", ({ data }) => {
    if (data.bytes) bar.value += data.bytes;
    if (data.died && !document.querySelector(".screen > *")) site.fail();
  });
  site.worker.postMessage({ ...site.python, early, later: site.later });
}

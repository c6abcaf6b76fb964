// The site's Python. It works here, so that the page never freezes.

const OPTIONS = { env: { BUSSTUR_SITE: "1" } };
const held = new Map();
let kernel = null;

async function fetched(address, onBytes = () => {}) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status}: ${address}`);
  const transform = (chunk, stream) => {
    onBytes(chunk.length);
    stream.enqueue(chunk);
  };
  return new Response(response.body.pipeThrough(new TransformStream({ transform })));
}

// An import cannot wait for a promise. Not every browser lets the service worker answer a request
// that blocks, so parts are read from the offline copy once there is one.
function readNow(address) {
  if (held.has(address)) return new Uint8Array(new FileReaderSync().readAsArrayBuffer(held.get(address)));
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

async function holdOffline(addresses) {
  for (const address of addresses) {
    const copy = await globalThis.caches?.match(address).catch(() => null);
    if (copy) held.set(address, await copy.blob());
  }
}

async function start({ files, early, later, memory }) {
  const open = (name) => fetched(files[name], (bytes) => postMessage({ bytes }));
  const openNow = (name) => {
    try {
      return readNow(files[name]);
    } catch {
      return null;
    }
  };
  const begin = (more) => startPython({ open, openNow, options: { ...OPTIONS, ...more } });
  const afresh = async () => {
    const hold = async (name) => held.set(files[name], await (await open(name)).blob());
    return (await Promise.all([begin(), ...early.map(hold)]))[0];
  };
  const resume = (copy) => begin({ _loadSnapshot: copy }).catch(() => forgetMemory(memory).then(afresh));
  const [python] = await Promise.all([
    storedMemory(memory).then((copy) => (copy ? resume(copy) : afresh())),
    holdOffline(later.map((name) => files[name])),
  ]);
  const inside = python.pyimport("busstur.hosts.site.inside");
  inside.start();
  return inside;
}

// Each call has its answer, in order.
onmessage = async ({ data }) => {
  if (data.hold) return holdOffline(data.hold);
  if (data.remember) {
    const open = (name) => fetched(data.files[name]);
    // Without room for it, every visit starts as the first did.
    await storeMemory(data.memory, open, OPTIONS).catch(console.warn);
    return postMessage("done");
  }
  kernel ??= start(data);
  try {
    const inside = await kernel;
    if (data.call) postMessage({ answer: inside[data.call](...data.values) });
  } catch (error) {
    console.error(error);
    postMessage({ died: true });
  }
};

// Later visits start from a copy of Python's memory with the app imported, which is far quicker.
// The browser makes the copy itself, as it is too large to send. It holds nothing of the visitor's,
// and lies in its version's cache, so that it goes when that does.

async function storedMemory({ cache, address }) {
  const copy = await globalThis.caches?.match(address, { cacheName: cache }).catch(() => null);
  return copy?.arrayBuffer().catch(() => null);
}

// Run in a worker of its own.
async function storeMemory({ cache, address }, open, options) {
  if (!(await caches.has(cache))) return;
  const python = await loadPython(open, { ...options, _makeSnapshot: true });
  unpack(python.FS, new Uint8Array(await (await inflated(open("pages"))).arrayBuffer()));
  python.runPython("from busstur.hosts.site import inside; inside.start(); inside.load_pages()");
  await (await caches.open(cache)).put(address, new Response(python.makeMemorySnapshot()));
}

async function forgetMemory({ cache, address }) {
  await (await caches.open(cache)).delete(address);
}

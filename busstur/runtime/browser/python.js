// Starts Python in a worker, from the files that packing.py writes. It asks for nothing itself.

const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));
// Never asked: see `loadPython`.
const HOME = "http://python.invalid/";

// Wasm-gc crashes the tab on iOS and iPadOS 18. An iPad passes as a Mac, and a worker cannot ask for
// a touch screen, so all of WebKit does without. Its errors have a `line`, whatever it calls itself.
const IS_WEBKIT = /AppleWebKit\/6/.test(navigator.userAgent) || "line" in new Error();
// The first bytes of Pyodide's two wasm-gc modules, in hexadecimal and in Base64. If they do not
// compile, it uses JavaScript in their place.
const withoutWasmGc = (script) => script.replace('"0061736d', '"00000000').replace('"AGFzbQ', '"AAAAAA');

// The files are compressed beforehand, since a plain file server compresses nothing.
async function inflated(response, type = "") {
  const body = (await response).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

async function importPacked(response) {
  const whole = await (await inflated(response)).text();
  const script = IS_WEBKIT ? withoutWasmGc(whole) : whole;
  // WebKit cannot read a blob in a worker without an origin, such as the cells'.
  const asData = () => import(`data:text/javascript,${encodeURIComponent(script)}`);
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))).catch(asData);
}

// A part is a line of JSON, with each file's path and size, and then the files.
function unpack(files, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

async function loadPython(open, options) {
  // All of it first, since Pyodide would wait for ever for a file that fails.
  const [module, start, { loadPyodide }, engine] = await Promise.all([
    WebAssembly.compileStreaming(inflated(open("wasm"), "application/wasm")),
    inflated(open("start")).then((part) => part.arrayBuffer()),
    ...["loader", "engine"].map((name) => importPacked(open(name))),
  ]);
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  // Pyodide can only ask for its engine and its standard library by address.
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  return loadPyodide({
    indexURL: HOME,
    async createPyodideModule(settings) {
      const made = await engine.default(settings);
      // Pyodide asks for room for a copy of its memory, but its engine does not make that room.
      if (settings.INITIAL_MEMORY) made.growMemory(settings.INITIAL_MEMORY);
      return made;
    },
    lockFileContents: LOCK_FILE,
    packageBaseUrl: HOME,
    fsInit: async (files) => unpack(files, new Uint8Array(start)),
    ...options,
    // The standard library lies in a folder, where Pyodide's own is a zip.
    env: { PYTHONPATH: `/lib/python${LOCK_FILE.info.python.match(/\d+\.\d+/)}`, ...options.env },
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

// `open(name)` gives a Response with a file that runtime.json names, or a promise of one.
// `openNow(name)` gives a part's bytes at once. If it gives null, the import raises `PartMissing`.
// `options` are Pyodide's.
async function startPython({ open, openNow, options = {} }) {
  const python = await loadPython(open, options);
  const unpackPart = (bytes) => unpack(python.FS, bytes.toJs());
  const parts = JSON.parse(python.FS.readFile("/parts.json", { encoding: "utf8" }));
  python.pyimport("busstur.runtime.inside").load_on_demand(python.toPy(parts), openNow, unpackPart);
  return python;
}

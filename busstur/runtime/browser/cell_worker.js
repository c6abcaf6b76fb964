// Runs pupils' code for sandbox.js, which puts python.js before this.

const PAGE_BYTES = 65536;
const MOST_BYTES = 512 * 2 ** 20;
const MOST_IN_FILES = 128 * 2 ** 20;
const NO_SPACE = 51;
const PRINT_EVERY_MS = 50;

// Python takes a refusal as a MemoryError. The browser's own limit may end the whole tab.
const { grow } = WebAssembly.Memory.prototype;
// Memory is never given back, so a worker that has needed much makes way for a new one.
let isWornOut = false;
WebAssembly.Memory.prototype.grow = function (pages) {
  const wanted = this.buffer.byteLength + pages * PAGE_BYTES;
  if (wanted > MOST_BYTES) throw new RangeError("Out of memory");
  isWornOut ||= wanted > MOST_BYTES / 2;
  return grow.call(this, pages);
};

// Files are kept in memory too, but not in Python's.
function limitWrites(files) {
  const { write } = files;
  let written = 0;
  files.write = (stream, bytes, offset, length, ...rest) => {
    written += length;
    isWornOut ||= written > MOST_IN_FILES / 2;
    if (written > MOST_IN_FILES) throw new files.ErrnoError(NO_SPACE);
    return write(stream, bytes, offset, length, ...rest);
  };
}

// Whole lines go at once: no timer can fire while Python runs, and it may never end.
function printer(port) {
  let [waiting, sentAt] = ["", 0];
  const flush = () => {
    if (waiting) port.postMessage(["print", waiting]);
    [waiting, sentAt] = ["", performance.now()];
  };
  const write = (text) => {
    waiting += text;
    if (text.includes("\n") || performance.now() - sentAt > PRINT_EVERY_MS) flush();
  };
  return { write, flush };
}

function serve(port) {
  const files = {};
  let [runCell, dumps, missing] = [];

  const start = async (language) => {
    const openNow = (name) => {
      if (files[name]) return new Uint8Array(files[name]);
      missing = name;
      return null;
    };
    const options = { jsglobals: {}, stdout() {}, stderr() {} };
    const python = await startPython({ open: (name) => new Response(files[name]), openNow, options });
    // Nobody writes to this. But Python looks at it through JavaScript, and only there can WebKit
    // end a worker: a loop would otherwise go on unseen after Stop.
    python.setInterruptBuffer(new Int32Array(1));
    limitWrites(python.FS);
    runCell = python.pyimport("busstur.school.coding.running").run_cell;
    dumps = python.pyimport("json").dumps;
    // Reads the language's sentences before the first Run.
    runCell("0 / 0", "", language, () => {}).destroy();
    return ["done", "{}"];
  };
  const run = ({ code, closing, language }) => {
    const { write, flush } = printer(port);
    missing = null;
    try {
      const outcome = runCell(code, closing, language, write);
      const text = dumps(outcome);
      outcome.destroy();
      if (!missing) return [isWornOut ? "last" : "done", text];
    } catch (error) {
      if (!missing) throw error;
    } finally {
      flush();
    }
    return ["missing", missing];
  };

  port.onmessage = async ({ data: { parts, language, job } }) => {
    Object.assign(files, parts);
    try {
      port.postMessage(job ? run(job) : await start(language));
    } catch (error) {
      port.postMessage(["failed", String(error).slice(-2000)]);
    }
  };
}

addEventListener("message", ({ ports: [port] }) => serve(port), { once: true });
// The frame may share its thread with the page, so the port is to be the only way out.
globalThis.postMessage = () => {};

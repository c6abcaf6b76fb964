// A worker with Python in it, started by a sandboxed frame. That gives it an origin of its own,
// with none of the app's stored data, and a policy under which it can ask for nothing.

import WORKER from "./cell_worker.js" with { type: "text" };

const FIRST_FILES = ["wasm", "engine", "loader", "start", "pages"];
const START_MS = 120_000;
// Well above what busstur/coding lets a run print and give.
const MOST_MESSAGES = 5000;
const MOST_LETTERS = 1_000_000;

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; worker-src data:";
// A module worker cannot start from a blob: address that has no origin.
const FRAME = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data, ports: [port, faults] }) => {
    if (source !== parent) return;
    window.worker = new Worker("data:text/javascript," + encodeURIComponent(data), { type: "module" });
    worker.onerror = () => faults.postMessage(null);
    worker.postMessage(null, [port]);
  };
</script>`;

// Why code did not get to its end. The message names one of the cell's sentences.
export class Halt extends Error {}

export class Sandbox {
  hasEnded = false;
  #frame = document.createElement("iframe");
  #channel = new MessageChannel();
  #faults = new MessageChannel();
  // The question that the worker has yet to answer.
  #asked = null;

  constructor(file, language) {
    this.#channel.port1.onmessage = ({ data }) => this.#hear(data);
    this.#faults.port1.onmessage = () => this.end(new Halt("crashed"));
    this.ready = this.#start(file, language).catch((error) => {
      console.warn("Python did not start.", error);
      throw this.end(new Halt("unavailable"));
    });
    // Nobody may be waiting yet.
    this.ready.catch(() => {});
  }

  async #start(file, language) {
    const read = async (name) => [name, await (await file(name)).arrayBuffer()];
    const [starter, ...files] = await Promise.all([file("starter"), ...FIRST_FILES.map(read)]);
    const script = `${await starter.text()}\n${WORKER}`;
    const ports = [this.#channel.port2, this.#faults.port2];
    const onload = () => this.#frame.contentWindow.postMessage(script, "*", ports);
    Object.assign(this.#frame, { sandbox: "allow-scripts", srcdoc: FRAME, hidden: true, onload });
    document.body.append(this.#frame);
    await this.#ask({ parts: Object.fromEntries(files), language }, START_MS);
  }

  // Gives `outcome`, or the name of a part that is `missing`.
  async run(message, onPrint, signal) {
    const stop = () => this.end(signal.reason);
    signal.throwIfAborted();
    signal.addEventListener("abort", stop);
    try {
      return await this.#ask(message, message.job.seconds * 1000, onPrint);
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  // Nothing can interrupt Python, short of ending its worker, which goes with the frame.
  end(reason) {
    this.hasEnded = true;
    this.#channel.port1.onmessage = null;
    for (const { port1 } of [this.#channel, this.#faults]) port1.close();
    this.#frame.remove();
    this.#asked?.reject(reason);
    return reason;
  }

  #ask(message, milliseconds, onPrint = () => {}) {
    if (this.hasEnded) throw new Halt("crashed");
    this.#asked = { ...Promise.withResolvers(), onPrint, messages: 0, letters: 0 };
    const timer = setTimeout(() => this.end(new Halt("slow")), milliseconds);
    this.#channel.port1.postMessage(message);
    return this.#asked.promise.finally(() => clearTimeout(timer));
  }

  // The worker says `[kind, text]`, and only when it has been asked.
  #hear(data) {
    const [asked, [kind, text]] = [this.#asked, Array.isArray(data) ? data : []];
    try {
      if (!asked || typeof text !== "string" || kind === "failed") throw new Error(text);
      asked.letters += text.length;
      if (++asked.messages > MOST_MESSAGES || asked.letters > MOST_LETTERS) throw new Error("Flood");
      if (kind === "print") return asked.onPrint(text);
      asked.resolve(kind === "missing" ? { missing: text } : { outcome: JSON.parse(text) ?? {} });
      this.#asked = null;
      if (kind === "last") this.end(new Halt("crashed"));
    } catch (error) {
      console.warn("Python failed.", error);
      this.end(new Halt("crashed"));
    }
  }
}

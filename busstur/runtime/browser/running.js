// Runs the cells of a page, one at a time, in one sandbox. One that has been ended is replaced.

import { Halt, Sandbox } from "./sandbox.js";

const ON_DEMAND = ["numpy", "sheets", "rest"];
let [sandbox, latest] = [null, null];

export function warmUp(file, language) {
  if (!sandbox || sandbox.hasEnded) sandbox = new Sandbox(file, language);
  return sandbox;
}

function unlessStopped(promise, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}

// Gives the outcome, which nothing may trust. Throws a `Halt` if the code did not get to its end.
export async function runCode(file, job, { stopper, onStage, onPrint }) {
  const { signal } = stopper;
  latest?.abort(new Halt("stopped"));
  latest = stopper;
  const own = warmUp(file, job.language);
  onStage("starting");
  await unlessStopped(own.ready, signal);
  try {
    const unsent = new Set(ON_DEMAND);
    for (let parts = {}; ; ) {
      onStage("running");
      const { outcome, missing } = await own.run({ job, parts }, onPrint, signal);
      if (outcome) return outcome;
      if (!unsent.delete(missing)) throw own.end(new Halt("crashed"));
      onStage("starting");
      const coming = file(missing).then((blob) => blob.arrayBuffer());
      parts = { [missing]: await unlessStopped(coming, signal) };
    }
  } finally {
    warmUp(file, job.language);
  }
}

// For code that has no cell. Gives its `outcome`, or the word for its `halt`.
export async function runUnseen(file, { afresh, ...job }, stopper) {
  if (afresh) sandbox?.end(new Halt("stopped"));
  try {
    return { outcome: await runCode(file, job, { stopper, onStage() {}, onPrint() {} }) };
  } catch (error) {
    return { halt: error instanceof Halt ? error.message : "unavailable" };
  }
}

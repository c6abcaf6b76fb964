// The entry of the bundle that takes over a cell's plain box (ui/kit/browser/cells.js).

import { createEditor } from "./code_editor.js";
import { runCode, runUnseen, warmUp } from "./running.js";
import { Halt } from "./sandbox.js";

export { runUnseen };

// A quick run shows no message, so that nothing flickers and a screen reader says only the result.
const QUIET_MS = 400;
const SPOKEN_LETTERS = 300;

// Text is gathered between paints, so that many small prints cost one layout.
function printer(element) {
  let [text, frame] = ["", null];
  const paint = () => {
    cancelAnimationFrame(frame);
    frame = null;
    const follows = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
    Object.assign(element, { textContent: text, hidden: !text });
    if (follows) element.scrollTop = element.scrollHeight;
  };
  return {
    add(more) {
      text += more;
      frame ??= requestAnimationFrame(paint);
    },
    clear() {
      text = "";
      frame ??= requestAnimationFrame(paint);
    },
    finish() {
      paint();
      return text.slice(-SPOKEN_LETTERS).toWellFormed();
    },
  };
}

export function takeOver({ element, part, save, say, setBusy, report, file, signal }) {
  const { closing, language, seconds } = element.dataset;
  const printed = printer(part("printed"));
  let running = null;

  const editor = createEditor(part("box"), {
    onChange(code) {
      save(code);
      if (part("status").dataset.word === "full") say("");
    },
    onFull: () => say("full"),
  });
  for (const [name, act] of [["indent", editor.indent], ["outdent", editor.outdent]]) {
    // The focus stays in the code, and with it a tablet's keyboard.
    part(name).addEventListener("mousedown", (event) => event.preventDefault());
    part(name).addEventListener("click", act);
  }
  part("editor").classList.add("is-ready");
  part("tools").classList.add("is-ready");

  const stop = () => running?.stopper.abort(new Halt("stopped"));
  const finish = (word, outcome = null) => {
    clearTimeout(running?.timer);
    // A run counts as a try if the code itself decided how it ended.
    const code = outcome || ["slow", "crashed"].includes(word) ? running.code : null;
    running = null;
    say(word);
    report({ outcome, code, printed: printed.finish() });
    setBusy(false);
  };
  const clear = () => {
    stop();
    printed.clear();
    editor.mark(null);
    finish("");
  };
  const run = async () => {
    const code = editor.code;
    if (running?.code === code) return;
    stop();
    clearTimeout(running?.timer);
    const own = (running = { code, stopper: new AbortController(), timer: null });
    const onStage = (word) => {
      clearTimeout(own.timer);
      own.timer = setTimeout(() => say(word), QUIET_MS);
      printed.clear();
    };
    say("");
    setBusy(true);
    editor.mark(null);
    try {
      const watch = { stopper: own.stopper, onStage, onPrint: printed.add };
      const outcome = await runCode(file, { code, closing, language, seconds }, watch);
      if (running !== own) return;
      if (editor.code === code) editor.mark(outcome.error?.line);
      finish("", outcome);
    } catch (error) {
      if (!(error instanceof Halt)) console.warn(error);
      if (running === own) finish(error instanceof Halt ? error.message : "unavailable");
    }
  };
  const show = (code) => {
    if (code === editor.code) return;
    editor.show(code);
    if (!running) printed.clear();
  };

  signal.addEventListener("abort", () => {
    stop();
    running = null;
    editor.destroy();
  });
  return { run, stop, clear, show, warm: () => warmUp(file, language) };
}

// Turns clicks, forms and keys into messages for Python.

const DOUBLE_PRESS_MS = 400;
const SAME_SPOT_PX = 24;
// A link is followed after this long, even if the connection is lost.
const LEAVING_MS = 2000;
const PRESSING_KEYS = ["Enter", " "];

// `text` is a promise. Safari lends the clipboard only during the click, so it is asked at once.
async function copyText(text, root) {
  if (navigator.clipboard && window.ClipboardItem) {
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  // A teacher's laptop serves plain http, where the clipboard API is missing.
  const box = Object.assign(document.createElement("textarea"), { value: await text });
  const focused = focusedIn(root);
  root.append(box);
  box.select();
  document.execCommand("copy");
  box.remove();
  focused?.focus();
}

// The second half of a double tap, or of a key struck twice, lands on whatever has come since.
function watchDoublePresses(root, view, signal) {
  let last = null;
  // Whoever types between two presses, or moves the focus between two Enters, means both.
  const forget = ({ type }) => {
    if (!view.isPainting && (type === "input" || PRESSING_KEYS.includes(last?.key))) last = null;
  };
  for (const type of ["focusin", "input"]) root.addEventListener(type, forget, { signal });
  return ({ timeStamp, key, detail, screenX, screenY }, control) => {
    const near = Math.hypot(screenX - last?.x, screenY - last?.y) < SAME_SPOT_PX;
    const same = key ? key === last?.key : last && (near || detail > 1);
    const once = "once" in control.dataset;
    const guarded = once || (control.href && last?.once);
    // On a slow line, the new button has only just come however long ago the first press was.
    const since = timeStamp - Math.max(last?.timeStamp, view.answeredAt);
    const secret = "secret" in control.dataset;
    const isDouble = guarded && same && since < DOUBLE_PRESS_MS * (secret ? 2 : 1);
    // What must not be seen by accident stays shut for as long as the tapping goes on.
    if (!isDouble || secret) last = { timeStamp, key, x: screenX, y: screenY, once };
    return isDouble;
  };
}

// A notebook's keys for saving, running and leaving stay its own. Letters and digits are ours, and
// so is what edits text.
function isNotebooksKey({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if ((ctrlKey || metaKey) && key?.toLowerCase() === "s") return true;
  if (target.matches("textarea, [contenteditable]")) return false;
  if (key === "Escape" || (key === "Enter" && shiftKey)) return true;
  return (ctrlKey || metaKey || altKey) && !target.matches(":read-write");
}

function shareKeysWithJupyter(root, signal) {
  const sort = (event) => {
    const { key, target } = event;
    if (!root.contains(target)) return;
    const isTheirs = isNotebooksKey(event) && !event.isComposing;
    // JupyterLab's shortcuts match the focused element itself, so a mark further up stops none.
    target.toggleAttribute("data-lm-suppress-shortcuts", !isTheirs);
    if (isTheirs && ["Escape", "Enter"].includes(key)) {
      root.closest(".jp-Cell")?.focus({ preventScroll: true });
    }
  };
  addEventListener("keydown", sort, { signal, capture: true });
  // Mark or no mark, JupyterLab cancels a text box's undo if it hears the key.
  const keepTyping = (event) => {
    if (event.target.matches(":read-write") && !isNotebooksKey(event)) event.stopPropagation();
  };
  root.addEventListener("keydown", keepTyping, { signal });
}

function watchInput(root, view, isMisplaced, signal) {
  const listen = (target, type, handler) => target.addEventListener(type, handler, { signal });
  const isDouble = watchDoublePresses(root, view, signal);
  const isSlip = (event, control) => isMisplaced(event, control) || isDouble(event, control);

  listen(root, "click", async (event) => {
    const target = event.target.closest("button, a");
    if (!target || (target.href && (event.ctrlKey || event.metaKey))) return;
    const control = target.type === "submit" && target.form ? target.form : target;
    // A click that a key has made has no count, and the key has been looked at already.
    if (control.dataset.do && event.detail && isSlip(event, control)) return event.preventDefault();
    if (target.dataset.do) {
      event.preventDefault();
      // Safari does not focus a button that is clicked.
      target.focus({ preventScroll: true });
      view.act(target);
    } else if ("print" in target.dataset) {
      root.dataset.printing = target.dataset.print;
      addEventListener("afterprint", () => delete root.dataset.printing, { once: true });
      view.caughtUp().then(() => window.print(), () => {});
    } else if ("copy" in target.dataset) {
      const copied = () => view.announce((target.textContent = target.dataset.copied));
      copyText(view.caughtUp().then(() => target.dataset.copy), root).then(copied, () => {});
    } else if (target.href && !target.target && !event.shiftKey && view.ownsPage) {
      // What has just been typed is saved before the page is left.
      event.preventDefault();
      const patience = new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
      await Promise.race([view.caughtUp().catch(() => {}), patience]);
      location.assign(target.href);
    }
  });

  listen(root, "submit", (event) => {
    event.preventDefault();
    view.act(event.target, Object.fromEntries(new FormData(event.target, event.submitter)));
  });

  const enterInBox = (event, box) => {
    event.preventDefault();
    const stops = [...box.form.querySelectorAll("input, button")];
    const after = box.form.dataset.enter === "next" && stops[stops.indexOf(box) + 1];
    // From a last box that is empty it goes to the button, so Enter twice in the first sends nothing.
    const next = after && (after.matches("input") || !box.value) && after;
    if (event.repeat) return;
    if (next) next.focus();
    else if (!isDouble(event, box.form)) box.form.requestSubmit();
  };
  const pressFocused = (event, target) => {
    const control = target.form ?? target;
    const held = event.repeat && "once" in control.dataset;
    if (control.dataset.do && (held || isDouble(event, control))) event.preventDefault();
  };
  const pressShortcut = (event) => {
    const key = CSS.escape(event.key.toUpperCase());
    const button = root.querySelector(`[aria-keyshortcuts="${key}"]:not(:disabled)`);
    if (!button) return;
    event.preventDefault();
    if (!isSlip(event, button)) button.click();
  };
  const keyDown = (event) => {
    const { key, target } = event;
    if (!key || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!view.standsAlone && isNotebooksKey(event)) return;
    if (key === "Enter" && target.matches("form input")) enterInBox(event, target);
    else if (target.matches("input, select, textarea, [contenteditable]")) return;
    else if (PRESSING_KEYS.includes(key)) pressFocused(event, target);
    else if (view.frame?.shortcuts && !event.repeat) pressShortcut(event);
  };
  if (!view.standsAlone) shareKeysWithJupyter(root, signal);
  // In a notebook and in lessons the keys are ours only while the focus is.
  listen(root, "keydown", keyDown);
  listen(document, "keydown", (event) => {
    if (view.ownsPage && event.target === document.body) keyDown(event);
  });
}

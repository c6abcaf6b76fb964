// Turns clicks, forms, files, keys and timers into messages for Python.

const DOUBLE_TAP_MS = 400;

function copyText(text, root) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A teacher's laptop serves plain http, where the clipboard API is missing.
  const [box, focused] = [document.createElement("textarea"), document.activeElement];
  box.value = text;
  root.append(box);
  box.select();
  document.execCommand("copy");
  box.remove();
  focused?.focus();
}

function watchInput(root, view, signal) {
  const listen = (target, type, handler) => target.addEventListener(type, handler, { signal });
  let last = { time: -Infinity };

  listen(root, "click", async (event) => {
    const target = event.target.closest("button, a");
    if (!target) return;
    if ("print" in target.dataset) window.print();
    if ("copy" in target.dataset) {
      await copyText(target.dataset.copy, root);
      target.textContent = target.dataset.copied;
      view.announce(target.dataset.copied);
    }
    if (!target.dataset.do || (target.href && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    // The second half of a double tap can land on the button that has replaced the first.
    const near = Math.hypot(event.screenX - last.x, event.screenY - last.y) < 30;
    const repeated = event.detail > 1 || (event.pointerType === "touch" && near);
    if (repeated && event.timeStamp - last.time < DOUBLE_TAP_MS) return;
    last = { time: event.timeStamp, x: event.screenX, y: event.screenY };
    // Safari does not focus a button that is clicked.
    target.focus({ preventScroll: true });
    view.act(target);
  });

  listen(root, "submit", (event) => {
    event.preventDefault();
    view.act(event.target, Object.fromEntries(new FormData(event.target, event.submitter)));
  });

  listen(root, "change", async ({ target }) => {
    if (!target.dataset.do) return;
    if (target.type !== "file") {
      return view.act(target, target.type === "checkbox" && !target.checked ? "" : target.value);
    }
    const [file] = target.files;
    if (file?.size > view.frame.maxUpload) view.send({ event: "too-large" });
    else if (file) view.act(target, null, [await file.arrayBuffer()]);
    target.value = "";
  });

  // In JupyterLab and in lessons the keys are ours only while the focus is.
  listen(document, "keydown", (event) => {
    const ours = root.contains(event.target) || (view.ownsPage && event.target === document.body);
    const typing = event.target.matches?.("input, select, textarea");
    const chord = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (!ours || typing || chord || !view.frame?.shortcuts || !event.key) return;
    const key = CSS.escape(event.key.toUpperCase());
    const button = root.querySelector(`[aria-keyshortcuts="${key}"]:not(:disabled)`);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}

// Gives a function to call after each frame. A timer runs on through frames that keep it.
function watchTimers(root, view, signal) {
  const running = new Map();
  const keep = (elements) => {
    const wanted = new Map(elements.map((element) => [element.dataset.do, element]));
    for (const [name, timer] of running) {
      if (wanted.has(name)) continue;
      clearTimeout(timer);
      running.delete(name);
    }
    for (const [name, { dataset }] of wanted) {
      const fire = () => {
        running.delete(name);
        view.act({ dataset: { do: name } });
      };
      if (!running.has(name)) running.set(name, setTimeout(fire, dataset.after));
    }
  };
  signal.addEventListener("abort", () => keep([]));
  return () => keep([...root.querySelectorAll("[data-after]")]);
}

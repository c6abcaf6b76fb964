// A Python cell (lessons/cell.py) as a plain box that saves what is typed. The editor, and all that
// runs code, is in runtime/browser, and is loaded when a cell comes near the view.

const TELL_WIDGETS_MS = 300;

// The code goes straight to the storage, since a page may be closed before Python has heard of it.
// `show` is called with the code at first, and whenever somebody else has changed it.
function keepCode({ key, starter }, view, show, signal) {
  const listen = (type, handler) => addEventListener(type, handler, { signal });
  const stored = () => storedItems().items[key] ?? null;
  const store = storageWriter(view.send);
  let [untold, timer] = [{}, null];

  const tell = () => {
    const items = untold;
    untold = {};
    clearTimeout(timer);
    if (!Object.keys(items).length) return;
    view.send({ event: "stored", items });
    const changes = Object.entries(items).map(([key, text]) => ({ key, text }));
    store(changes, view.frame.writer);
  };
  const take = (code) => {
    untold = {};
    show(code ?? starter);
  };
  listen("storage", (event) => [PREFIX + key, null].includes(event.key) && take(event.newValue));
  listen("busstur-stored", ({ detail }) => key in detail.items && take(detail.items[key]));
  // The browser's Back can bring a page back that has heard nothing meanwhile.
  listen("pageshow", () => take(stored()));
  take(stored());

  const save = (code) => {
    // As `SavedAnswer.give` does.
    untold = { [`${key}.note`]: null, [`${key}.removed`]: null, [key]: code };
    for (const change of Object.entries(untold)) shared.unsaved.set(...change);
    saveWaiting();
    clearTimeout(timer);
    timer = setTimeout(tell, TELL_WIDGETS_MS);
  };
  return { save, tell };
}

// Gives a function to call after each frame.
function startCell(element, model, view, signal) {
  const listen = (type, handler) => element.addEventListener(type, handler, { signal });
  const part = (name) => element.querySelector(`.cell-${name}`);
  const [box, words] = [part("box"), JSON.parse(element.dataset.words)];
  let [full, isWanted, isTouched, isBusy] = [null, false, false, false];

  const show = (code) => {
    if (full) full.show(code);
    else if (box.value !== code) box.value = code;
  };
  const { save, tell } = keepCode(element.dataset, view, show, signal);
  const say = (word) => {
    const text = words[word] ?? "";
    if (part("status").textContent !== text) part("status").textContent = text;
    part("status").dataset.word = word;
  };
  // The last outcome is hidden from Run until Python has drawn the next.
  const setBusy = (busy) => {
    isBusy = busy;
    part("stop").setAttribute("aria-disabled", !busy);
    if (busy || !view.isWaiting) part("stop").classList.toggle("is-awaiting", busy);
  };
  const report = (result) => {
    tell();
    view.act(part("outcome"), JSON.stringify(result));
  };
  const sayWaiting = () => say("fetching");
  const file = (name) => runtimeFile(model, name);

  const load = async () => {
    runtimeWaiters.add(sayWaiting);
    const editor = await loadEditor(model).catch(console.warn);
    runtimeWaiters.delete(sayWaiting);
    if (full || signal.aborted) return;
    say(editor ? "" : "unavailable");
    setBusy(false);
    full = editor?.takeOver({ element, part, save, say, setBusy, report, file, signal });
    if (isWanted) full?.run();
    else if (isTouched) full?.warm();
    isWanted = false;
  };
  const run = () => {
    part("run").scrollIntoView({ block: "nearest" });
    if (full) return full.run();
    isWanted = true;
    if (!runtimeWaiters.has(sayWaiting)) say("starting");
    setBusy(true);
    load();
  };
  const stop = () => {
    if (full) return full.stop();
    if (isWanted) say("stopped");
    isWanted = false;
    setBusy(false);
  };
  // Not on a pointer's press, which may be a finger that only scrolls.
  const touch = () => {
    isTouched = true;
    full?.warm();
  };

  box.addEventListener("input", () => {
    save(box.value);
    if (box.value.length >= box.maxLength) say("full");
  });
  listen("focusin", touch);
  listen("focusout", tell);
  listen("click", ({ target }) => {
    tell();
    if (target.closest(".cell-run")) run();
    else if (target.closest(".cell-stop")) stop();
    else if (target.closest(".cell-reset button")) full ? full.clear() : stop();
  });
  const runByKey = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) run();
  };
  part("editor").addEventListener("keydown", runByKey, { capture: true });

  const near = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      near.disconnect();
      load();
    },
    { rootMargin: "600px" },
  );
  near.observe(element);
  signal.addEventListener("abort", () => near.disconnect());
  return () => setBusy(isBusy);
}

// Gives a function to call after each frame. A widget has one cell at most.
function watchCell(root, model, view, signal) {
  let [known, life, afterFrame] = [null, null, null];
  signal.addEventListener("abort", () => life?.abort());
  return () => {
    const element = root.querySelector(".python-cell");
    if (element === known) return afterFrame?.();
    life?.abort();
    [known, life] = [element, new AbortController()];
    afterFrame = element && startCell(element, model, view, life.signal);
  };
}

// The browser's side of ui/kit/store.py.

// Sites on one host share the storage, so each has a prefix of its own.
const PREFIX = document.body.dataset.storage ?? "busstur.";
const RETRY_SAVING_MS = 3000;
// `unsaved` has the changes that the browser has refused so far; null removes a key.
const shared = { unsaved: new Map(), askedToKeep: false };

// What is stored, with the changes that still wait.
function storedItems() {
  const waiting = Object.fromEntries(shared.unsaved);
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const items = keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
    return { items: { ...Object.fromEntries(items), ...waiting }, blocked: false };
  } catch {
    return { items: waiting, blocked: true };
  }
}

// Removals first, as they make room.
function putItems(changes) {
  for (const [key, text] of changes) if (text === null) localStorage.removeItem(PREFIX + key);
  for (const [key, text] of changes) if (text !== null) localStorage.setItem(PREFIX + key, text);
}

// All waiting changes or none, so what is stored is always a state that the app has been in.
function saveWaiting() {
  let before = [];
  try {
    before = [...shared.unsaved.keys()].map((key) => [key, localStorage.getItem(PREFIX + key)]);
    putItems(shared.unsaved);
  } catch {
    putItems(before.map(([key]) => [key, null]).concat(before));
    return false;
  }
  shared.unsaved.clear();
  return true;
}

// Gives a function that takes a frame's changes. It tells Python when saving fails, or works again.
function storageWriter(tell) {
  let saved = true;
  const retry = () => {
    if (saveWaiting() !== saved) tell({ event: "saving", works: (saved = !saved) });
  };
  // Room may be made elsewhere.
  setInterval(() => saved || retry(), RETRY_SAVING_MS);
  addEventListener("pagehide", () => saved || saveWaiting());
  return (changes, writer) => {
    if (!changes.length) return;
    for (const { key, text } of changes) shared.unsaved.set(key, text);
    retry();
    const items = Object.fromEntries(changes.map(({ key, text }) => [key, text]));
    dispatchEvent(new CustomEvent("busstur-stored", { detail: { items, writer } }));
    // Without this a browser may clear the storage when it is short of room.
    if (!shared.askedToKeep) navigator.storage?.persist?.().catch(() => {});
    shared.askedToKeep = true;
  };
}

// Passes on what other tabs, and other widgets on this page, have written.
function watchOtherWriters(view, signal) {
  let heard = {};
  const deliver = () => {
    view.send({ event: "stored", items: heard });
    heard = {};
  };
  // Another tab's changes come a key at a time, and belong together.
  const hear = (items) => {
    if (!Object.keys(heard).length) setTimeout(deliver);
    Object.assign(heard, items);
  };
  const fromTab = ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    shared.unsaved.delete(key.slice(PREFIX.length));
    hear({ [key.slice(PREFIX.length)]: newValue });
  };
  const fromWidget = ({ detail }) => detail.writer === view.frame?.writer || hear(detail.items);
  // Not every browser tells a page what was written while it lay in the back/forward cache.
  let left = {};
  const catchUp = () => {
    const { items } = storedItems();
    for (const key of Object.keys({ ...left, ...items })) {
      if (left[key] !== items[key]) hear({ [key]: items[key] ?? null });
    }
  };
  addEventListener("pagehide", () => (left = storedItems().items), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp(), { signal });
  addEventListener("storage", fromTab, { signal });
  addEventListener("busstur-stored", fromWidget, { signal });
}

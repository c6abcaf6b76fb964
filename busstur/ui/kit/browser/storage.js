// The browser's side of ui/kit/store.py.
//
// Python works on a copy, and the person at the device may change while it does. So each write names
// whom it is for, and one for a person who has left goes back to Python, to be put aside for them.

// Sites on one host share the storage, so each has a prefix of its own.
const PREFIX = document.body.dataset.storage ?? "busstur.";
const RETRY_SAVING_MS = 3000;
// Other tabs see a change a key at a time. While one person gives way to the next, nobody is here.
const [PERSON, NOBODY] = ["person", ""];
const shared = {
  // The changes that the browser has refused so far, and whom they are for. Null removes a key.
  unsaved: new Map(),
  person: savedItem(PERSON),
  // Writes for people who have left, each with its `person`, `key` and `text`.
  late: [],
  // What each widget's Python takes to be stored, by its `writer`.
  copies: {},
  askedToKeep: false,
};

function savedItem(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

// What still waits when another tab changes the person must not be saved for the next.
function checkPerson() {
  const { unsaved, person, late } = shared;
  shared.person = savedItem(PERSON);
  if (shared.person === person) return;
  if (!unsaved.has(PERSON)) for (const [key, text] of unsaved) late.push({ person, key, text });
  unsaved.clear();
}

// What is stored, with the changes that still wait.
const storedItem = (key) => (shared.unsaved.has(key) ? shared.unsaved.get(key) : savedItem(key));

function storedItems() {
  checkPerson();
  const waiting = Object.fromEntries(shared.unsaved);
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const items = keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
    return { items: { ...Object.fromEntries(items), ...waiting }, blocked: false };
  } catch {
    return { items: waiting, blocked: true };
  }
}

// Each key and text that is otherwise than a copy has it.
function changedSince(copy) {
  const { items } = storedItems();
  const now = Object.keys({ ...copy, ...items }).map((key) => [key, items[key] ?? null]);
  return now.filter(([key, text]) => text !== (copy[key] ?? null));
}

function putItem([key, text]) {
  if (text === null) localStorage.removeItem(PREFIX + key);
  else localStorage.setItem(PREFIX + key, text);
}

// Removals first, as they make room.
function putItems(changes) {
  const turn = changes.findLast(([key]) => key === PERSON);
  const others = changes.filter(([key]) => key !== PERSON);
  try {
    if (turn) putItem([PERSON, NOBODY]);
  } catch {
    // A full storage may have room after the removals.
  }
  others.filter(([, text]) => text === null).forEach(putItem);
  others.filter(([, text]) => text !== null).forEach(putItem);
  if (turn) putItem(turn);
}

// All waiting changes or none, so what is stored is always a state that the app has been in.
function saveWaiting() {
  checkPerson();
  let before = [];
  try {
    before = [...shared.unsaved.keys()].map((key) => [key, localStorage.getItem(PREFIX + key)]);
    putItems([...shared.unsaved]);
  } catch {
    putItems(before.map(([key]) => [key, null]).concat(before));
    return false;
  }
  shared.unsaved.clear();
  shared.person = savedItem(PERSON);
  return true;
}

// Lets the changes wait for saving, if their person is still here. Gives those that it let in.
function admit(changes, copy) {
  checkPerson();
  const unheard = changes.some(({ sweeps }) => sweeps) ? changedSince(copy) : [];
  const admitted = {};
  const wait = (key, text) => shared.unsaved.set(key, (admitted[key] = text));
  for (const { key, text, person = storedItem(PERSON), sweeps } of changes) {
    if (person !== storedItem(PERSON)) {
      // Another tab has changed the person first, so nothing comes of this change.
      if (key === PERSON) break;
      shared.late.push({ person, key, text });
      continue;
    }
    // Python has put aside what it knew of. What was written since must go the same way.
    for (const [key, text] of sweeps ? unheard.splice(0) : []) {
      if (!RegExp(sweeps).test(key)) continue;
      shared.late.push({ person, key, text });
      wait(key, null);
    }
    wait(key, text);
  }
  return admitted;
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
    const items = admit(changes, shared.copies[writer] ?? {});
    retry();
    dispatchEvent(new CustomEvent("busstur-stored", { detail: { items, writer } }));
    // Without this a browser may clear the storage when it is short of room.
    if (!shared.askedToKeep) navigator.storage?.persist?.().catch(() => {});
    shared.askedToKeep = true;
  };
}

// Keeps Python's copy up to date with what other tabs, and other widgets on this page, write.
// It must be shown every message that is `sent` and every frame that has `arrived`.
function followStorage(root, view, signal) {
  const listen = (type, handler) => addEventListener(type, handler, { signal });
  // The copy changes with the answer, since a message can be lost or cross a frame.
  const underWay = new Map();
  // The people whom Python has met. It can put work aside for them alone.
  const met = new Set();
  let [latest, late, isDue, timer] = [null, [], false, null];

  // Python may be slow or gone, and the last person's work must not stand there meanwhile.
  const showIfTheirs = () => {
    root.style.visibility = latest.person === storedItem(PERSON) ? "" : "hidden";
  };
  const catchUp = () => {
    if (!latest) return;
    checkPerson();
    showIfTheirs();
    // The awaited frame may change the person, and then these changes would seem the next one's.
    if (view.isWaiting || (shared.person === NOBODY && latest.person !== NOBODY)) return;
    const changes = changedSince(shared.copies[latest.writer]);
    late = [...late, ...shared.late.filter(({ person }) => met.has(person))];
    shared.late = shared.late.filter(({ person }) => !met.has(person));
    isDue = changes.length + late.length > 0;
    if (isDue) view.send({ event: "stored", items: Object.fromEntries(changes), late });
  };
  const catchUpSoon = () => {
    isDue = true;
    clearTimeout(timer);
    timer = setTimeout(catchUp);
  };
  listen("storage", ({ key }) => {
    if (key && !key.startsWith(PREFIX)) return;
    checkPerson();
    shared.unsaved.delete(key?.slice(PREFIX.length));
    catchUpSoon();
  });
  listen("busstur-stored", catchUpSoon);
  // Not every browser tells a page what was written while it lay in the back/forward cache.
  listen("pageshow", catchUpSoon);

  return {
    catchUp,
    sent: (ticket, message) => message.items && underWay.set(ticket, message),
    arrived(frame) {
      const answered = underWay.get(frame.ticket);
      underWay.delete(frame.ticket);
      if (answered?.event === "hello") shared.copies[frame.writer] = {};
      if (answered?.late === late) late = [];
      const copy = Object.assign((shared.copies[frame.writer] ??= {}), answered?.items);
      for (const { effect, key, text } of frame.effects) if (effect === "store") copy[key] = text;
      latest = frame;
      met.add(frame.person);
      showIfTheirs();
      if (isDue) catchUpSoon();
    },
  };
}

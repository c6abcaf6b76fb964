// Runs the app's own storage.js in tabs that share one storage, a command to a line. See tabs.py.
//
// As in Chromium, each tab reads a cache of its own, which others' changes reach a key at a time.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import vm from "node:vm";

// What main.js does around it.
const WIDGET = `
const [root, outbox] = [{ style: {} }, []];
let [unanswered, count] = [null, 0];
const view = {
  get isWaiting() { return Boolean(unanswered); },
  send(message) {
    storage.sent((unanswered = ++count), message);
    outbox.push({ ...message, ticket: unanswered });
  },
};
const [storage, store] = [followStorage(root, view), storageWriter(view.send)];
({
  greet: (hello) => view.send({ ...hello, items: storedItems().items }),
  act: (message) => (storage.catchUp(), view.send(message)),
  type: (key, text) => (shared.unsaved.set(key, text), saveWaiting()),
  land(frame) {
    store(frame.effects.filter(({ effect }) => effect === "store"), frame.writer);
    storage.arrived(frame);
    if (frame.ticket === unanswered) unanswered = null;
  },
  state: () => ({ sent: outbox.splice(0), hidden: Boolean(root.style.visibility), late: shared.late }),
});`;
const script = new vm.Script(readFileSync(process.argv[2], "utf8") + WIDGET);
let [stored, tabs] = [{}, {}];

const change = (items, key, text) => (text === null ? delete items[key] : (items[key] = text));

function open(name) {
  const [window, timers, events] = [new EventTarget(), new Set(), []];
  const write = (key, text) => {
    if (text === (cache[key] ?? null)) return;
    for (const items of [cache, stored]) change(items, key, text);
    for (const other in tabs) if (other !== name) tabs[other].coming.push([key, text]);
  };
  const methods = {
    getItem: (key) => cache[key] ?? null,
    setItem: write,
    removeItem: (key) => write(key, null),
  };
  const cache = Object.assign(Object.create(methods), stored);
  const widget = script.runInNewContext({
    localStorage: cache,
    document: { body: { dataset: { storage: "" } } },
    navigator: {},
    CustomEvent,
    addEventListener: (type, handler) => window.addEventListener(type, handler),
    dispatchEvent: (event) => window.dispatchEvent(event),
    setTimeout: (act) => (timers.add(act), act),
    clearTimeout: (act) => timers.delete(act),
    setInterval() {},
  });
  return {
    ...widget,
    coming: [],
    see(count) {
      for (const [key, text] of this.coming.splice(0, count)) {
        change(cache, key, text);
        events.push(Object.assign(new Event("storage"), { key }));
      }
    },
    hear(count) {
      for (const event of events.splice(0, count)) window.dispatchEvent(event);
      for (const act of [...timers]) timers.delete(act) && act();
    },
    isBehind() {
      return this.coming.length + events.length + timers.size > 0;
    },
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, command, ...values] = JSON.parse(line);
  if (command === "restart") [stored, tabs] = [{}, {}];
  if (command === "restart" || command === "greet") tabs[name] = open(name);
  // A cache is a moment behind, and people are slower than that. Events can be any time late.
  if (["act", "type", "land"].includes(command)) tabs[name].see(Infinity);
  tabs[name][command]?.(...values);
  const behind = Object.keys(tabs).filter((each) => tabs[each].isBehind());
  console.log(JSON.stringify({ ...tabs[name].state(), stored, behind }));
}

// Runs the page's cells in the worker, and gives each widget a stand-in for Jupyter's model.

// What connection.js looks at. A worker that lives is at work on what it was last sent.
const localKernel = { status: "busy", connectionStatus: "connected" };
const unanswered = [];
const LONG_WAIT_MS = 700;
let longWait = null;

// An answer may wait for megabytes on a slow line, and the page must not look dead meanwhile.
function watchWait() {
  const bar = document.getElementById("working");
  bar.hidden = true;
  clearTimeout(longWait);
  if (unanswered.length) longWait = setTimeout(() => (bar.hidden = false), LONG_WAIT_MS);
}

function ask(call, ...values) {
  if (localKernel.status === "dead") return new Promise(() => {});
  site.worker.postMessage({ call, values });
  const answer = new Promise((resolve) => unanswered.push(resolve));
  if (unanswered.length === 1) watchWait();
  return answer;
}

function hear({ data }) {
  if (data.died) {
    localKernel.status = "dead";
    unanswered.length = 0;
    // A widget says so itself, but not one that has yet to be drawn.
    if (document.querySelector("[data-cell]:not(:has(.screen > *)), [data-ahead]")) site.fail();
  } else if ("answer" in data) {
    unanswered.shift()?.(JSON.parse(data.answer ?? null));
  } else {
    return;
  }
  watchWait();
}

async function plotlyAddress() {
  const { body } = await fetch(site.address("plotly"));
  return scriptAddress(body);
}

function modelOf(widget) {
  const listeners = new Set();
  const traits = { plotly_url: plotlyAddress, python_url: () => site.address("runtime") };
  return {
    localKernel,
    get: (name) => traits[name]?.(),
    on: (event, listener) => event === "msg:custom" && listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    async send(message, _, buffers = []) {
      const answer = await ask("answer", widget, JSON.stringify(message), ...buffers);
      for (const listener of [...listeners]) listener(answer);
    },
  };
}

// Resolves once the cell's widget is drawn, so that the first is in use before the last is made.
async function showCell(place, { failed, printed, widget }) {
  if (failed) return site.fail();
  if (printed) {
    const lines = { className: "printed", textContent: printed };
    place.before(Object.assign(document.createElement("pre"), lines));
  }
  if (widget === undefined) return place.remove();
  const model = modelOf(widget);
  place.className = "output";
  initialize({ model });
  takeOver(place, { model, el: place.appendChild(document.createElement("div")) });
  await new Promise((drawn) => model.on("msg:custom", drawn));
  document.getElementById("starting")?.remove();
}

// Python does one thing at a time. So what is drawn ahead goes on answering by itself while the rest
// is made, and the first widget is taken over last, unless the visitor is waiting for Python.
async function runCells() {
  const putOff = [];
  const isAwaited = () => document.querySelector("[data-queued]");
  for (const place of document.querySelectorAll("[data-cell]")) {
    // A widget in a part that the teacher has left out would only make the others wait.
    if (place.matches(".output") && place.closest("[data-left-out]")) {
      place.remove();
      continue;
    }
    const result = await ask("run", site.cells[place.dataset.cell]);
    if (place.querySelector("[data-ahead]")) putOff.push([place, result]);
    else await showCell(place, result);
    while (putOff.length && isAwaited()) await showCell(...putOff.shift());
  }
  while (putOff.length) await showCell(...(isAwaited() ? putOff.shift() : putOff.pop()));
}

// The empty table makes way for a hand, and only its bar stays.
function clearTable(isDealt) {
  const table = document.getElementById("starting");
  if (isDealt) table?.replaceChildren(table.querySelector("progress"));
}

if (site.worker) {
  site.worker.addEventListener("message", hear);
  await takeNewVersion();
  for (const place of document.querySelectorAll("[data-drawing]")) drawAhead(place);
  if (site.hand) drawAhead(document.querySelector("[data-name]"), site.hand).then(clearTable);
  await runCells();
  if (document.body.matches(".lesson")) document.getElementById("starting")?.remove();
  ask("warm_up");
  keepOffline();
}

// Shows the frames that hosts/ahead.py has drawn, until Python is up and takes the same view over.
// What the visitor does meanwhile is stored at once, for ui/kit/early.py.

// For each place that is shown ahead, the function that hands it to its real model.
const handOvers = new Map();

// The drawing in the visitor's language, if neither the address nor the storage would change it.
async function fittingDrawing(coming) {
  const packed = (await coming).body.pipeThrough(new DecompressionStream("gzip"));
  const { drawings, tags, parameters } = await new Response(packed).json();
  const [query, { items, blocked }] = [new URLSearchParams(location.search), storedItems()];
  const wishes = [query.getAll("lang").at(-1), items.language, ...navigator.languages];
  const spoken = wishes.map((wish) => tags[wish?.trim().toLowerCase().split(/[-_.]/)[0]]).find(Boolean);
  const drawing = drawings[spoken ?? document.documentElement.lang];
  const rules = new URLSearchParams(drawing.rules);
  const isPlain = [...query].every(([name, value]) => parameters.includes(name) || rules.get(name) === value);
  const isStored = (start) => Object.keys(items).some((key) => key.startsWith(start));
  return isPlain && !blocked && !drawing.askedFor.some(isStored) ? drawing : null;
}

// A model that answers from the drawing, and later passes everything on to the real one.
function standIn(el, widget, { frames, seed, waiting }) {
  const [listeners, coming] = [new Set(), Promise.withResolvers()];
  const tell = (...message) => [...listeners].forEach((listener) => listener(...message));
  const name = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  // The frames' addresses keep the visitor's parameters, but never Binder's token.
  const own = new URLSearchParams(location.search);
  own.delete("token");
  const joined = (query) => `?${new URLSearchParams(Object.fromEntries([...own, ...new URLSearchParams(query)]))}`;
  for (const { place } of frames) if (place) place.query = joined(place.query);
  const log = { query: frames[0].place?.query ?? joined(""), acts: [] };
  let [shown, real] = [frames[0], null];
  // Once an action waits for Python, so must those after it.
  const isQueued = () => "queued" in el.dataset;

  const note = ({ name: control, value, fields }) => {
    const next = !isQueued() && !Object.keys(fields ?? {}).length && frames[shown.next[control]];
    const act = { name: control, value, fields, ...(next && { seed }) };
    const isSentAgain = typeof value === "object" && JSON.stringify(act) === JSON.stringify(log.acts.at(-1));
    if (!isSentAgain) log.acts.push(act);
    checkPerson();
    if (shared.person === null) shared.unsaved.set(`early.1.${widget}.${name}`, JSON.stringify(log));
    saveWaiting();
    if (next) return (shown = next);
    el.dataset.queued = waiting;
    return { ...shown, html: null, effects: [{ effect: "announce", text: waiting }] };
  };
  const answer = (message) => {
    if (message.event === "act") return note(message);
    return { ...shown, effects: [], ...(message.event !== "hello" && { html: null }) };
  };
  const hear = (message, buffers) => {
    if (message.frame) for (const mark of ["ahead", "queued"]) delete el.dataset[mark];
    tell(message, buffers);
  };
  const model = {
    // Resolves with whether the visitor is waiting for an answer.
    coming: coming.promise,
    get widget_manager() {
      return real?.widget_manager;
    },
    get localKernel() {
      return real?.localKernel;
    },
    get: (trait) => real?.get(trait),
    on: (event, listener) => event === "msg:custom" && listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    send(message, _, buffers) {
      if (!real) {
        const frame = { ...answer(message), ticket: message.ticket };
        return queueMicrotask(() => tell({ frame }));
      }
      if (message.event === "hello" && "ahead" in el.dataset) {
        // Python would take what is being typed for something that was left unchecked.
        for (const form of el.querySelectorAll("form[data-typed]")) delete message.items[form.dataset.typed];
        message = { ...message, query: log.query, early: { widget, name, log: JSON.stringify(log) } };
      }
      real.send(message, undefined, buffers);
    },
  };
  const handOver = (to) => {
    (real = to).on("msg:custom", hear);
    coming.resolve(isQueued());
  };
  return { model, handOver };
}

// Gives whether the place is shown. `coming` is the response with its drawings.
async function drawAhead(place, coming = fetch(place.dataset.drawing)) {
  const drawing = await fittingDrawing(coming).catch(() => null);
  if (!drawing || handOvers.has(place)) return false;
  const el = document.createElement("div");
  const { model, handOver } = standIn(el, place.dataset.name, drawing);
  el.dataset.ahead = "";
  place.prepend(el);
  handOvers.set(place, handOver);
  render({ model, el });
  return true;
}

// Shows a widget in its place: in the view that is there already, or else in `el`.
function takeOver(place, { model, el }) {
  const handOver = handOvers.get(place);
  handOvers.set(place, null);
  return handOver ? handOver(model) : render({ model, el, widget: place?.dataset.name });
}

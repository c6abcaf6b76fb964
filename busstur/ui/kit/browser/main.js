// Shows the frames that Python sends, and carries out their effects.

function download({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// A small widget has its latest frame in a trait, and nothing to do with the browser's storage.
const isSmall = (model) => Boolean(model.get("_frame"));

// Gives a function that stops listening.
function onFrame(model, handler) {
  const event = isSmall(model) ? "change:_frame" : "msg:custom";
  const listener = (message) => {
    const frame = isSmall(model) ? model.get("_frame") : message.frame;
    if (frame) handler(frame);
  };
  model.on(event, listener);
  return () => model.off(event, listener);
}

const effectsOf = (frame, kind) => frame.effects.filter((each) => each.effect === kind);

// Once for the widget, however many times it is shown.
function initialize({ model }) {
  const store = !isSmall(model) && storageWriter((message) => send(model, message));
  onFrame(model, (frame) => {
    if (store) store(effectsOf(frame, "store"), frame.writer);
    effectsOf(frame, "download").forEach(download);
  });
}

// Chromium restyles all that is inside, even if the language is the same as before.
function setLanguage(element, language) {
  if (element.lang !== language) element.lang = language;
}

function showPlace(root, place, before) {
  document.title = place.title;
  const address = location.pathname + (place.query === "?" ? "" : place.query);
  if (before && before.page !== place.page) {
    history.pushState(null, "", address);
    root.querySelector("h1").focus({ preventScroll: true });
    window.scrollTo(0, 0);
  } else if (address !== location.pathname + location.search) {
    history.replaceState(null, "", address);
  }
}

// `widget` is its name among those that can be drawn ahead.
function render({ model, el, widget }) {
  const stop = new AbortController();
  const { signal } = stop;
  el.classList.toggle("busstur-small", isSmall(model));
  el.innerHTML = `<div class="busstur">
    <div class="screen" tabindex="-1"></div><div class="unseen" role="status"></div></div>`;
  const host = el.firstElementChild;
  const [root, voice] = host.children;
  const [name, awaited] = [Math.random().toString(36), new Map()];
  let [place, sent] = [null, 0];
  // The tickets of the latest message that awaits its frame, and of the visitor's latest action.
  let [unanswered, acted] = [null, null];
  // The ticket of a hello that awaits its frame. Earlier frames are of the page that Back has left.
  let greeting = null;

  const view = {
    frame: null,
    isPainting: false,
    // When the frame came that answered the visitor's latest action.
    answeredAt: 0,
    // Under Voilà or on the site, and not in a notebook.
    standsAlone: "voila" in document.body.dataset || "busstur" in document.body.dataset,
    get ownsPage() {
      return this.standsAlone && Boolean(this.frame?.place);
    },
    get isWaiting() {
      return Boolean(unanswered);
    },
    // Gives the ticket that the answering frame will carry.
    send(message, buffers) {
      connection.expectFrame();
      unanswered = `${name} ${++sent}`;
      storage?.sent(unanswered, message);
      send(model, { ...message, ticket: unanswered }, buffers);
      return unanswered;
    },
    act({ dataset }, value, buffers) {
      storage?.catchUp();
      const action = { name: dataset.do, turn: view.frame.turn, value };
      acted = view.send({ event: "act", ...action, fields: takeFields(root) }, buffers);
    },
    // Resolves once the page shows all that was typed and tapped. Rejects if a field is refused.
    async caughtUp() {
      const fields = takeFields(root);
      if (!unanswered && !Object.keys(fields).length) return;
      const ticket = view.send({ event: "act", fields });
      const frame = await new Promise((resolve) => awaited.set(ticket, resolve));
      if (frame.refused) throw new Error("A field was refused");
    },
    announce(text) {
      voice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
    },
  };
  const storage = isSmall(model) ? null : followStorage(root, view, signal);
  const connection = watchConnection(host, model, view, signal);
  const afterFrame = [
    watchCharts(root, model, signal),
    watchTimers(root, view, signal),
    watchFields(root, view, signal),
    watchCell(root, model, view, signal),
    watchCodeJobs(root, model, view, signal),
  ];
  const bringIntoView = watchShown(root);
  const pushes = watchPushes(root, (frame) => paint(frame), signal);
  watchInput(root, view, pushes.isMisplaced, signal);
  watchTables(root, view, signal);
  watchSound(root, signal);

  const paint = (frame) => {
    if (frame.ticket === unanswered) unanswered = null;
    if (frame.ticket === greeting || !unanswered) greeting = null;
    const answersAct = Boolean(acted) && frame.ticket === acted;
    if (answersAct) view.answeredAt = performance.now();
    const samePage = view.frame && view.frame.place?.page === frame.place?.page;
    Object.assign(view, { frame, isPainting: true });
    connection.gotFrame();
    setLanguage(host, frame.language);
    Object.assign(host.dataset, { theme: frame.theme, shortcuts: frame.shortcuts });
    host.classList.toggle("owns-page", view.ownsPage);
    if (frame.html !== null) withGliding(root, () => morph(root, frame.html));
    if (view.ownsPage && !greeting) {
      setLanguage(document.documentElement, frame.language);
      showPlace(root, frame.place, place);
      place = frame.place;
    }
    view.isPainting = false;
    bringIntoView(samePage && answersAct);
    awaited.get(frame.ticket)?.(frame);
    awaited.delete(frame.ticket);
    // Of two views, the one that was used speaks.
    const isOwn = frame.ticket?.startsWith(name);
    if (isOwn || frame.pushed) {
      const spoken = effectsOf(frame, "announce");
      if (spoken.length) view.announce(spoken.map((each) => each.text).join(" "));
      effectsOf(frame, "sound").slice(-1).forEach(playNotes);
    }
    for (const look of afterFrame) look();
    // marimo, known by its shadow roots, runs cells again only when the browser sets a trait.
    if (isSmall(model) && isOwn && el.getRootNode() instanceof ShadowRoot) {
      model.set("_shown", frame.number);
      model.save_changes();
    }
  };
  const greet = (from = null) => {
    const { items, blocked } = storedItems();
    place = from;
    greeting = view.send({
      event: "hello",
      items,
      early: widget && { widget },
      canSave: !blocked,
      languages: navigator.languages,
      utcOffset: -new Date().getTimezoneOffset(),
      address: view.standsAlone ? location.origin + location.pathname : "",
      query: view.standsAlone ? location.search : "",
    });
  };
  const stopPainting = onFrame(model, (frame) => {
    storage?.arrived(frame);
    pushes.receive(frame);
  });
  if (isSmall(model)) {
    paint(model.get("_frame"));
    el.classList.toggle("busstur-wide", Boolean(root.querySelector(".split")));
  } else {
    window.addEventListener("popstate", () => view.ownsPage && greet(), { signal });
    greet();
    model.coming?.then((isAwaited) => {
      greet(place);
      if (isAwaited) acted = greeting;
    });
  }
  return () => {
    stop.abort();
    stopPainting();
    releaseCharts(root);
  };
}

export { initialize, render };

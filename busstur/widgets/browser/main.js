// Shows the frames that Python sends, and carries out their effects.

function download({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Once for the widget, however many times it is shown.
function initialize({ model }) {
  model.on("msg:custom", ({ frame }) => {
    let saved = true;
    for (const each of frame?.effects ?? []) {
      // After one failed write the rest are dropped, as a later one may rest on it.
      if (each.effect === "store") saved &&= storeItem(each.key, each.text);
      if (each.effect === "download") download(each);
      if (each.effect === "fetch") {
        const items = storedItems(each.prefix) ?? {};
        send(model, { event: "stored", items });
      }
    }
    if (!saved) send(model, { event: "cannot-save" });
  });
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

function render({ model, el }) {
  const stop = new AbortController();
  const { signal } = stop;
  el.innerHTML = `<div class="busstur" data-lm-suppress-shortcuts="true">
    <div class="screen" tabindex="-1"></div><div class="unseen" role="status"></div></div>`;
  const host = el.firstElementChild;
  const [root, voice] = host.children;
  let place = null;

  const view = {
    frame: null,
    underVoila: "voila" in document.body.dataset,
    get ownsPage() {
      return this.underVoila && Boolean(this.frame?.place);
    },
    send(message, buffers) {
      connection.expectFrame();
      send(model, message, buffers);
    },
    act({ dataset }, value, buffers) {
      view.send({ event: "act", name: dataset.do, turn: view.frame.turn, value }, buffers);
    },
    announce(text) {
      voice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
    },
  };
  const connection = watchConnection(host, model, view, signal);
  const afterFrame = [watchCharts(root, model, signal), watchTimers(root, view, signal)];
  watchInput(root, view, signal);
  watchOtherTabs(view.send, signal);

  const paint = ({ frame }) => {
    if (!frame) return;
    connection.gotFrame();
    view.frame = frame;
    host.lang = frame.language;
    Object.assign(host.dataset, { theme: frame.theme, shortcuts: frame.shortcuts });
    morph(root, frame.html);
    if (view.ownsPage) {
      document.documentElement.lang = frame.language;
      showPlace(root, frame.place, place);
      place = frame.place;
    }
    const spoken = frame.effects.filter((each) => each.effect === "announce");
    if (spoken.length) view.announce(spoken.map((each) => each.text).join(" "));
    for (const look of afterFrame) look();
  };
  const greet = () => {
    const items = storedItems();
    place = null;
    view.send({
      event: "hello",
      items: items ?? {},
      canSave: items !== null,
      languages: navigator.languages,
      address: view.underVoila ? location.origin + location.pathname : "",
      query: view.underVoila ? location.search : "",
    });
  };
  model.on("msg:custom", paint);
  window.addEventListener("popstate", () => view.ownsPage && greet(), { signal });
  greet();
  return () => {
    stop.abort();
    model.off("msg:custom", paint);
    releaseCharts(root);
  };
}

export default { initialize, render };

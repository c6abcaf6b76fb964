// The server soon frees the seat of a page that does not connect, so a slow one says that it is
// coming. One that has lost its seat all the same, as a prefetched page may, asks for another.
const boarding = setInterval(async () => {
  const isShown = () => document.querySelector(":not([data-ahead]) > .busstur > .screen > *");
  if (isShown()) return clearInterval(boarding);
  const address = kernelAddress("api/kernels");
  const answer = address && (await fetch(address, { cache: "no-store" }).catch(() => null));
  if (answer?.status === 404 && !isShown()) location.reload();
}, 3000);
// A page that comes back from the browser's history has already ended its kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// A cell's outputs come after the whole text, and are put in their places.
function placeOutputs(number) {
  const { content } = document.currentScript.previousElementSibling;
  const cell = document.querySelector(`[data-number="${number}"]`);
  const [place, widget] = [cell.querySelector("[data-name]"), content.querySelector("[data-widget]")];
  if (place && widget) {
    place.dataset.widget = widget.dataset.widget;
    place.append(...widget.childNodes);
    widget.remove();
  }
  cell.append(content);
}
// Voilà calls this to keep the connection open while a slow cell runs.
window.voila_heartbeat = () => {};

// Without this cookie the server refuses the page's request to end its kernel.
if (!/\b_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax`;
}
// A page that comes back from the browser's history has already ended its kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Voilà calls this to keep the connection open while a slow cell runs.
window.voila_heartbeat = () => {};
// ipywidgets looks for a widget for two seconds, and misses one that comes in the last tenth or
// while a slow device is busy. It then writes an error, though the widget is there to be shown.
new MutationObserver(async () => {
  for (const failed of document.querySelectorAll("[data-widget] > .jupyter-widgets")) {
    if (failed.firstChild?.nodeValue !== "Error displaying widget: model not found") continue;
    failed.textContent = "";
    const manager = window.jupyterapp.widgetManager;
    const model = await manager.get_model(failed.parentElement.dataset.widget);
    failed.append((await manager.create_view(model)).el);
  }
}).observe(document, { subtree: true, attributeFilter: ["class"] });

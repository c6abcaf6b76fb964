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

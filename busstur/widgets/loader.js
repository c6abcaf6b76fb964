// All the script that each widget has of its own. The rest, and the styles, come once from a kernel
// and serve the whole page: twenty copies would take longer than twenty drawings.

function assetsOf(model) {
  // Our own template brings them, to show what is drawn ahead.
  if (window.bussturPage) return window.bussturPage;
  return ((window.bussturAssets ??= {})[model.get("_assets_id")] ??= Promise.withResolvers());
}

function supply(assets, { script, styles }) {
  if (assets.sheet) return;
  assets.sheet = new CSSStyleSheet();
  assets.sheet.replaceSync(styles);
  assets.resolve(import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
}

async function fetchAssets(model, assets) {
  try {
    const id = model.get("_assets").replace("IPY_MODEL_", "");
    supply(assets, (await model.widget_manager.get_model(id)).get("content"));
  } catch {
    // Not every host lets one widget read another.
    model.on("msg:custom", (message) => message.assets && supply(assets, message.assets));
    model.send({ event: "assets" });
  }
}

function initialize({ model }) {
  const assets = assetsOf(model);
  if (!assets.sheet) fetchAssets(model, assets);
  assets.promise.then((app) => {
    app.initialize({ model });
    app.keepItems({ model });
  });
}

async function render({ model, el }) {
  const assets = assetsOf(model);
  const app = await assets.promise;
  // marimo puts each widget in a shadow root, which the page's styles do not reach.
  const root = el.getRootNode() instanceof ShadowRoot ? el.getRootNode() : document;
  if (!root.adoptedStyleSheets.includes(assets.sheet)) root.adoptedStyleSheets.push(assets.sheet);
  return app.render({ model, el });
}

export default { initialize, render };

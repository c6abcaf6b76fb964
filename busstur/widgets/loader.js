// All the script that each widget has of its own. The rest, and the styles, come with a kernel's
// first widget and serve the whole page: twenty copies would take longer than twenty drawings.

const ASK_AFTER_MS = 300;

function assetsOf(model) {
  return ((window.bussturAssets ??= {})[model.get("_assets_id")] ??= Promise.withResolvers());
}

function supply(assets, { script, styles }) {
  if (assets.sheet) return;
  assets.sheet = new CSSStyleSheet();
  assets.sheet.replaceSync(styles);
  assets.resolve(import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
}

function initialize({ model }) {
  const assets = assetsOf(model);
  if (model.get("_assets")) supply(assets, model.get("_assets"));
  model.on("msg:custom", (message) => message.assets && supply(assets, message.assets));
  // The first widget may have been closed before this page was opened.
  setTimeout(() => assets.sheet || model.send({ event: "assets" }), ASK_AFTER_MS);
  assets.promise.then((app) => app.initialize({ model }));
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

// Puts each stylesheet on the page once. anywidget would write it anew for every widget, and the
// browser would then work out the whole notebook's styles again.

function addSheets(el, sheets) {
  const root = el.getRootNode();
  const parent = root instanceof ShadowRoot ? root : document.head;
  // Whichever widget comes first, the order is `base` and then the rest by name.
  const place = (name) => (name === "base" ? "" : name);
  for (const [name, text] of Object.entries(sheets)) {
    const present = [...parent.querySelectorAll("style[data-sheet]")];
    let style = present.find((each) => each.dataset.sheet === name);
    if (!style) {
      style = document.createElement("style");
      style.dataset.sheet = name;
      const next = present.find((each) => place(each.dataset.sheet) > place(name));
      parent.insertBefore(style, next ?? null);
    }
    if (style.textContent !== text) style.textContent = text;
  }
}

// Makes the page match new HTML while keeping its elements, and with them focus and animations.
// An element with a `data-id` is only ever matched with one that has the same.
// One with `data-own` belongs to the browser once it is drawn, and is left as it is.

const identity = (node) =>
  `${node.nodeName} ${node.getAttribute?.("data-id") ?? ""} ${node.getAttribute?.("data-own")}`;

// marimo puts a widget in a shadow root, where the document cannot see the focus.
function focusedIn(root) {
  const { activeElement } = root.getRootNode();
  return root.contains(activeElement) ? activeElement : null;
}

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const identities = spare.map(identity);
  const pairs = [...wanted.childNodes].map((fresh) => {
    const found = identities.indexOf(identity(fresh));
    if (found < 0) return [null, fresh];
    identities.splice(found, 1);
    return [spare.splice(found, 1)[0], fresh];
  });
  for (const old of spare) {
    releaseCharts(old);
    old.remove();
  }
  let place = parent.firstChild;
  for (const [old, fresh] of pairs) {
    if (old) morphNode(old, fresh);
    if (old && old === place) place = place.nextSibling;
    else parent.insertBefore(old ?? fresh, place);
  }
}

function morphNode(old, fresh) {
  if (old.dataset?.own !== undefined || old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const isChart = old.hasAttribute("data-chart") && fresh.hasAttribute("data-chart");
  if (!isChart && old.hasAttribute("data-chart")) releaseCharts(old);
  // What the visitor typed or opened stands until Python gives another value.
  const newValue = old.getAttribute("value") !== fresh.getAttribute("value") && !edited.has(old);
  const newCheck = old.hasAttribute("checked") !== fresh.hasAttribute("checked");
  for (const { name } of [...old.attributes]) {
    const theirs = name === "open" || (isChart && name === "class");
    if (!theirs && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const chosen = fresh.nodeName === "SELECT" ? fresh.value : null;
  if (!isChart) morphChildren(old, fresh);
  if (chosen !== null) old.value = chosen;
  if (old.nodeName === "INPUT" && newValue) old.value = fresh.value;
  if (old.nodeName === "INPUT" && newCheck) old.checked = fresh.checked;
}

function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = focusedIn(root);
  morphChildren(root, template.content);
  if (focused && (focusedIn(root) !== focused || focused.disabled)) {
    const marked = [...root.querySelectorAll("[data-focus]:not(:disabled)")].at(-1);
    const heir = focused.isConnected && !focused.disabled ? focused : marked;
    (heir ?? root.querySelector("h1") ?? root).focus({ preventScroll: true });
  }
}

// Says so when the kernel is out of reach; otherwise the page looks well and its buttons are dead.

const PATIENCE_MS = 3000;
// A page that watches something checks a silent line, and tries by itself to come back.
const SILENCE_MS = 15000;
const COME_BACK_MS = 1000;

// Every message to Python goes this way. Jupyter throws once it has given up on the kernel, as
// Voilà does while a page is being left. No frame then comes, and the banner below says so.
function send(model, message, buffers) {
  try {
    model.send(message, undefined, buffers);
  } catch (error) {
    console.warn("The kernel is out of reach.", error);
  }
}

function watchConnection(host, model, view, signal) {
  let kernel;
  const banner = document.createElement("div");
  banner.className = "lost no-print";
  banner.setAttribute("role", "alert");
  host.append(banner);
  let [waiting, unasked] = [null, null];

  const note = (text) => {
    banner.classList.add("restarted");
    banner.removeAttribute("role");
    banner.replaceChildren(text);
    host.prepend(banner);
  };
  const resume = async () => {
    if (model.localKernel) return location.reload();
    // Reloading while the server is down would swap the app for an error page.
    const api = `${kernel?.serverSettings.baseUrl ?? "/"}api`;
    const answer = await fetch(api, { cache: "no-store", redirect: "manual" }).catch(() => null);
    const { restart, noAnswer } = view.frame.lost;
    // Binder and JupyterHub answer in place of a server that they have stopped.
    if (answer && !answer.ok && restart) location.assign(restart);
    else if (answer && answer.status < 500) location.reload();
    else return banner.lastChild?.replaceChildren(noAnswer);
    return true;
  };
  const ifWatching = (act, milliseconds) => {
    clearTimeout(unasked);
    if (view.frame.watches && !signal.aborted) unasked = setTimeout(act, milliseconds);
  };
  const comeBack = async () => (await resume()) || (banner.firstChild && ifWatching(comeBack, COME_BACK_MS));
  const show = () => {
    // A whole app draws nothing until Python answers, and in an exported page it never does.
    if (!view.frame && !view.standsAlone) note(model.get("_no_kernel"));
    if (banner.firstChild || !view.frame || !view.standsAlone) return;
    const { text, action } = view.frame.lost;
    const button = document.createElement("button");
    Object.assign(button, { className: "button primary", textContent: action, onclick: resume });
    banner.append(text, button);
    // A server that is only slow would be slower still for the reload.
    ifWatching(comeBack, kernel?.connectionStatus === "connected" ? 2 * PATIENCE_MS : COME_BACK_MS);
  };
  const check = () => {
    const working = kernel?.status === "busy" && kernel.connectionStatus === "connected";
    if (!working) show();
    waiting = working ? setTimeout(check, PATIENCE_MS) : null;
  };
  const expectFrame = () => (waiting ??= setTimeout(check, kernel || view.frame ? PATIENCE_MS : COME_BACK_MS));
  const ask = () => view.send({ event: "redraw", seen: view.frame?.number });

  const changed = () => {
    if (kernel.status === "dead") show();
    else if (kernel.connectionStatus === "connected") ask();
    else expectFrame();
  };
  // A device that wakes may have lost its kernel without hearing of it.
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  signal.addEventListener("abort", () => kernel?.connectionStatusChanged?.disconnect(changed));

  // A notebook keeps its old outputs when the kernel restarts.
  const noteRestart = () => {
    if (!view.standsAlone && view.frame && kernel.status.endsWith("restarting")) note(view.frame.restarted);
  };
  signal.addEventListener("abort", () => kernel?.statusChanged?.disconnect(noteRestart));

  const follow = () => {
    kernel = model.widget_manager?.kernel ?? model.localKernel;
    kernel?.connectionStatusChanged?.connect(changed);
    kernel?.statusChanged?.connect(noteRestart);
  };
  // What is drawn ahead gets its kernel later.
  if (model.coming) model.coming.then(follow);
  else follow();

  return {
    expectFrame,
    gotFrame() {
      clearTimeout(waiting);
      waiting = null;
      banner.replaceChildren();
      ifWatching(ask, SILENCE_MS);
    },
  };
}

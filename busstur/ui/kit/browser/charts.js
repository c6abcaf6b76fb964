// Draws every `data-chart` element. plotly.js is loaded when the first one comes into view.

const CHART_PATIENCE_MS = 5000;
const PAPER_WIDTH = 640;
const drawn = new WeakMap();
let plotlyLoading = null;

// An address for a script that comes as a gzipped stream.
async function scriptAddress(packed) {
  const script = packed.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "text/javascript" };
  return URL.createObjectURL(await new Response(script, { headers }).blob());
}

// A kernel that has restarted never answers. A busy one will, so it is not given up on.
function plotlyFromKernel(model) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const hear = (message, buffers) => {
    if (message.plotly) resolve(scriptAddress(new Blob(buffers).stream()));
  };
  model.on("msg:custom", hear);
  send(model, { event: "plotly" });
  const isBusy = () => model.widget_manager?.kernel?.status === "busy";
  const waiting = setInterval(() => isBusy() || reject(new Error("No answer")), 6 * CHART_PATIENCE_MS);
  return promise.finally(() => {
    clearInterval(waiting);
    model.off("msg:custom", hear);
  });
}

function loadPlotly(model) {
  plotlyLoading ??= (async () => {
    const script = document.createElement("script");
    script.src = await (model.get("plotly_url") || plotlyFromKernel(model));
    await new Promise((resolve, reject) => {
      Object.assign(script, { onload: resolve, onerror: reject });
      document.head.append(script);
    }).finally(() => script.remove());
    // A school's filter may answer with a page of its own.
    if (!window.Plotly) throw new Error("That was not plotly.js");
    return window.Plotly;
  })().catch((error) => {
    plotlyLoading = null;
    throw error;
  });
  return plotlyLoading;
}

// Until plotly.js is there, the chart's box says so, and tells in words what the chart shows.
async function plotlyFor(element, model) {
  const sayUnloaded = () => element.classList.add("unloaded");
  const slow = setTimeout(() => window.Plotly || sayUnloaded(), CHART_PATIENCE_MS);
  // The script would hold up Python's start. Its first frame brings us here again.
  if (element.closest("[data-ahead]")) return null;
  const plotly = await loadPlotly(model).catch(sayUnloaded);
  clearTimeout(slow);
  if (plotly) element.classList.remove("unloaded");
  return plotly;
}

async function drawChart(element, model, onFailure) {
  if (!(await plotlyFor(element, model))) return onFailure();
  if (element.clientWidth) plot(element, element.clientWidth);
}

// plotly.js has drawn when this returns, which printing relies on.
function plot(element, width) {
  const state = `${width} ${element.dataset.chart}`;
  if (!element.dataset.chart || drawn.get(element) === state) return;
  drawn.set(element, state);
  const { data, layout } = JSON.parse(element.dataset.chart);
  const sized = { ...layout, width };
  window.Plotly.react(element, data, sized, { displayModeBar: false });
  letShrink(element, sized);
}

// Paper is narrower than most screens, and a page is laid out for print with no time to redraw.
function letShrink(element, { width, height }) {
  for (const layer of element.querySelectorAll(".svg-container, .main-svg")) {
    layer.style.maxWidth = "100%";
    if (layer.matches("svg")) layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
}

function releaseCharts(node) {
  for (const element of [node, ...(node.querySelectorAll?.("[data-chart]") ?? [])]) {
    if (drawn.delete(element)) window.Plotly.purge(element);
  }
}

// Gives a function to call after each frame.
function watchCharts(root, model, signal) {
  let retry = null;
  const lookLater = () => {
    clearTimeout(retry);
    retry = setTimeout(() => signal.aborted || look(), CHART_PATIENCE_MS);
  };
  // A new chart also waits for the card to turn. A quick player has gone on by then.
  const draw = async (element) => {
    const cards = drawn.has(element) ? [] : [...root.querySelectorAll(".turning > .front")];
    await Promise.allSettled(cards.flatMap((card) => card.getAnimations()).map((turn) => turn.finished));
    if (element.isConnected) await drawChart(element, model, lookLater);
  };
  const inView = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        // After the paint, so that a chart never holds up the answer to a click.
        if (isIntersecting) setTimeout(() => draw(target), 30);
      }
    },
    { rootMargin: "600px" },
  );
  const look = () => {
    inView.disconnect();
    for (const element of root.querySelectorAll("[data-chart]")) inView.observe(element);
    // A lesson is printed whole, and printing waits for no script. The first part comes first.
    if (!window.Plotly && root.querySelector("[data-away] [data-chart]:not([data-ahead] *)")) {
      setTimeout(() => signal.aborted || loadPlotly(model).catch(() => {}), CHART_PATIENCE_MS);
    }
  };
  const drawAll = () => {
    for (const element of window.Plotly ? root.querySelectorAll("[data-chart]") : []) {
      plot(element, element.clientWidth || PAPER_WIDTH);
    }
  };
  addEventListener("beforeprint", drawAll, { signal });
  const resized = new ResizeObserver(look);
  resized.observe(root);
  signal.addEventListener("abort", () => [inView, resized].forEach((each) => each.disconnect()));
  return look;
}

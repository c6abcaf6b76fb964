// Draws every `data-chart` element. plotly.js is loaded when the first one comes into view.

const drawn = new WeakMap();
let plotlyLoading = null;

// An address for a script that comes as a gzipped stream.
async function scriptAddress(packed) {
  const script = packed.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "text/javascript" };
  return URL.createObjectURL(await new Response(script, { headers }).blob());
}

function plotlyFromKernel(model) {
  return new Promise((resolve) => {
    model.on("msg:custom", (message, buffers) => {
      if (message.plotly) resolve(scriptAddress(new Blob(buffers).stream()));
    });
    send(model, { event: "plotly" });
  });
}

function loadPlotly(model) {
  plotlyLoading ??= (async () => {
    const script = document.createElement("script");
    script.src = await (model.get("plotly_url") || plotlyFromKernel(model));
    await new Promise((resolve, reject) => {
      Object.assign(script, { onload: resolve, onerror: reject });
      document.head.append(script);
    });
    return window.Plotly;
  })().catch((error) => {
    plotlyLoading = null;
    throw error;
  });
  return plotlyLoading;
}

async function drawChart(element, model) {
  // Without a connection the chart waits, and the next frame tries again.
  const plotly = await loadPlotly(model).catch(() => null);
  if (!plotly) return;
  const state = `${element.clientWidth} ${element.dataset.chart}`;
  if (!element.dataset.chart || !element.clientWidth || drawn.get(element) === state) return;
  drawn.set(element, state);
  const { data, layout } = JSON.parse(element.dataset.chart);
  const sized = { ...layout, width: element.clientWidth };
  await plotly.react(element, data, sized, { displayModeBar: false });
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
  const inView = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        // After the paint, so that a chart never holds up the answer to a click.
        if (isIntersecting) setTimeout(() => drawChart(target, model), 30);
      }
    },
    { rootMargin: "600px" },
  );
  const look = () => {
    inView.disconnect();
    for (const element of root.querySelectorAll("[data-chart]")) inView.observe(element);
  };
  const resized = new ResizeObserver(look);
  resized.observe(root);
  signal.addEventListener("abort", () => [inView, resized].forEach((each) => each.disconnect()));
  return look;
}

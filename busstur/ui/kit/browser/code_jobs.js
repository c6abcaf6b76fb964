// Runs the code in a `data-code-job` element as a cell would, and sends the result to its action.

// Gives a function to call after each frame. A job ends when its element leaves the page.
function watchCodeJobs(root, model, view, signal) {
  let [known, stopper] = [null, null];
  const run = async (element, own) => {
    const job = JSON.parse(element.dataset.codeJob);
    const result = await loadEditor(model).then(
      (editor) => editor.runUnseen((name) => runtimeFile(model, name), job, own),
      () => ({ halt: "unavailable" }),
    );
    if (element.isConnected) view.act(element, JSON.stringify(result));
  };
  signal.addEventListener("abort", () => stopper?.abort());
  return () => {
    const element = root.querySelector("[data-code-job]");
    if (element === known) return;
    stopper?.abort();
    [known, stopper] = [element, new AbortController()];
    if (element) run(element, stopper);
  };
}

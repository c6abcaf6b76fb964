// Runs the timers of `Page.timer`, and those that deal a run of cards.

// Gives a function to call after each frame. A timer runs on through frames that keep it.
function watchTimers(root, view, signal) {
  const running = new Map();
  const keep = (elements) => {
    const wanted = new Map(elements.map((element) => [element.dataset.do, element]));
    for (const [name, timer] of running) {
      if (wanted.has(name)) continue;
      clearTimeout(timer);
      running.delete(name);
    }
    for (const [name, { dataset }] of wanted) {
      const fire = () => {
        running.delete(name);
        view.send({ event: "act", name, turn: view.frame.turn });
      };
      if (!running.has(name)) running.set(name, setTimeout(fire, dataset.after));
    }
  };
  signal.addEventListener("abort", () => keep([]));
  const deal = watchDealing(root, view, signal);
  return () => {
    keep([...root.querySelectorAll("[data-after]")]);
    deal();
  };
}

// Shows a run of cards one at a time, and holds back the question after it until the last is hidden.
// A run is a button, with a child for each card. `data-ms` says how long one stays. Without it, a
// press brings the next; with it, a press pauses and goes on.

// Gives a function to call after each frame.
function watchDealing(root, view, signal) {
  let state = {};
  let [run, timer, pressedAt] = [null, null, -Infinity];
  const isTimed = () => "ms" in run.children[0].dataset;

  const draw = () => {
    const card = run.children[state.at];
    const question = run.parentElement.querySelector("fieldset");
    const hadFocus = !run.hidden && focusedIn(root) === run;
    for (const each of run.children) each.hidden = each !== card;
    run.classList.toggle("paused", state.isPaused);
    if (isTimed()) run.setAttribute("aria-pressed", state.isPaused);
    run.hidden = !card;
    question.disabled = Boolean(card);
    if (!card && hadFocus) question.querySelector("h2").focus({ preventScroll: true });
  };
  const deal = () => {
    clearTimeout(timer);
    draw();
    const { ms, say } = run.children[state.at]?.dataset ?? {};
    if (say) view.announce(say);
    if (ms && !state.isPaused) timer = setTimeout(tick, ms);
    if (ms) pauseIfUnseen();
  };
  const next = () => {
    state.at += 1;
    deal();
  };
  const tick = () => pauseIfUnseen() || next();
  const pauseIfUnseen = () => {
    if (!run || run.hidden || state.isPaused || !isTimed()) return false;
    const { top, bottom } = run.getBoundingClientRect();
    const isUnseen = document.hidden || bottom <= 0 || top >= innerHeight;
    // A click, so that Python hears of the pause too.
    if (isUnseen) run.click();
    return isUnseen;
  };
  const press = (event) => {
    // Taps that were meant for more cards are no answer to the question that came instead.
    const isLate = event.detail && event.timeStamp - pressedAt < DOUBLE_PRESS_MS;
    if (isLate && run?.hidden && run.parentElement.contains(event.target)) {
      pressedAt = event.timeStamp;
      return event.stopPropagation();
    }
    if (!run?.contains(event.target)) return;
    pressedAt = event.timeStamp;
    if (!isTimed()) return next();
    state.isPaused = !state.isPaused;
    deal();
  };
  root.addEventListener("click", press, { signal, capture: true });
  document.addEventListener("visibilitychange", pauseIfUnseen, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  return () => {
    const before = run;
    run = root.querySelector(".count-run");
    if (!run) return clearTimeout(timer);
    if (run === before) return draw();
    state = { at: 0, isPaused: false };
    if (focusedIn(root)) run.focus({ preventScroll: true });
    draw();
    run.parentElement.scrollIntoView({ block: "nearest" });
    deal();
  };
}

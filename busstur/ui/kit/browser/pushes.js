// Frames that come unasked, from `Page.redraw_when`. They must not spoil a tap that is under way.

// A tap that comes sooner than this after a change was aimed at what stood there before.
const REACTION_MS = 400;
const LONGEST_PRESS_MS = 600;

// `receive` takes every frame. `isMisplaced` tells a press that was meant for another control.
function watchPushes(root, paint, signal) {
  let [held, pressing, earlier] = [null, null, []];
  const recent = (now) => earlier.filter(({ until }) => now - until < REACTION_MS);

  const show = (frame) => {
    held = null;
    if (frame.pushed) {
      const until = performance.now();
      const controls = [...root.querySelectorAll(":is(button, a)[data-do]:not(:disabled)")].map((each) => ({
        until,
        name: each.dataset.do,
        key: each.getAttribute("aria-keyshortcuts"),
        box: each.getBoundingClientRect(),
      }));
      earlier = [...recent(until), ...controls];
    }
    paint(frame);
  };
  const release = () => {
    clearTimeout(pressing);
    pressing = null;
    if (held) show(held);
  };
  const releaseIn = (milliseconds) => {
    clearTimeout(pressing);
    pressing = setTimeout(release, milliseconds);
  };
  root.addEventListener("pointerdown", () => releaseIn(LONGEST_PRESS_MS), { signal });
  // The click comes just after.
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => pressing && releaseIn(30), { signal });
  }

  return {
    receive(frame) {
      if (frame.pushed && pressing) {
        held = { ...frame, effects: [...(held?.effects ?? []), ...frame.effects] };
      } else {
        show(frame.html === null && held ? { ...frame, html: held.html } : frame);
      }
    },
    isMisplaced({ timeStamp, key, clientX: x, clientY: y }, control) {
      const aimedAt = ({ box, key: shortcut }) =>
        key ? shortcut === key.toUpperCase() : x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
      return recent(timeStamp).some((each) => aimedAt(each) && each.name !== control.dataset.do);
    },
  };
}

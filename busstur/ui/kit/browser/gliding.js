// A new element with `data-from` glides from where the one with that `data-place` stood.

const GLIDE = { duration: 380, easing: "ease-out" };

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// `change` is what patches the page. An element that it keeps stays still.
function withGliding(root, change) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return change();
  // Of two with the same name, the first counts.
  const places = [...root.querySelectorAll("[data-place]")].reverse();
  const starts = new Map(places.map((each) => [each.dataset.place, centreOf(each)]));
  const known = new Set(root.querySelectorAll("[data-from]"));
  change();
  for (const element of root.querySelectorAll("[data-from]")) {
    const start = starts.get(element.dataset.from);
    if (!start || known.has(element)) continue;
    const [x, y] = centreOf(element);
    element.animate({ translate: [`${start[0] - x}px ${start[1] - y}px`, "0 0"] }, GLIDE);
  }
}

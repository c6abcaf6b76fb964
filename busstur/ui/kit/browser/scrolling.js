// Brings what a move has led to into view: the elements whose `data-show` is new.
// One that is also `data-urgent` is brought there even if it was not the visitor who moved.

// Back from the analysis page finds the same folds open, and the link where it was on the screen.
// Gives a function to call after each frame.
function watchDetour(root) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const pageNow = () => root.querySelector(".page")?.dataset.id;
  let left = null;
  const leave = ({ target }) => {
    const link = all(".analysis-link").indexOf(target);
    if (link < 0) return;
    const folds = all("details").map((fold) => fold.open);
    left = { page: pageNow(), link, folds, top: target.getBoundingClientRect().top };
  };
  root.addEventListener("click", leave);
  return () => {
    if (!left) return;
    if (root.querySelector(".analysis")) return void (left.isAway = true);
    if (!left.isAway) return;
    const link = left.page === pageNow() && all(".analysis-link")[left.link];
    if (link) {
      all("details").forEach((fold, place) => (fold.open = left.folds[place]));
      link.focus({ preventScroll: true });
      scrollBy(0, link.getBoundingClientRect().top - left.top);
    }
    left = null;
  };
}

// Gives a function to call after each frame, with whether the page may scroll.
function watchShown(root) {
  let known = new Map();
  const findPlace = watchDetour(root);
  return (mayScroll) => {
    const all = [...root.querySelectorAll("[data-show]")];
    const fresh = all.filter((element) => known.get(element) !== element.dataset.show);
    known = new Map(all.map((element) => [element, element.dataset.show]));
    const wanted = fresh.filter((element) => mayScroll || "urgent" in element.dataset);
    // The first comes last, so that it is the one in view if there is no room for all.
    for (const element of wanted.reverse()) element.scrollIntoView({ block: "nearest" });
    findPlace();
  };
}

// Brings what a move has led to into view: the elements whose `data-show` is new.
// One that is also `data-urgent` is brought there even if it was not the visitor who moved.

// Gives a function to call after each frame, with whether the page may scroll.
function watchShown(root) {
  let known = new Map();
  return (mayScroll) => {
    const all = [...root.querySelectorAll("[data-show]")];
    const fresh = all.filter((element) => known.get(element) !== element.dataset.show);
    known = new Map(all.map((element) => [element, element.dataset.show]));
    const wanted = fresh.filter((element) => mayScroll || "urgent" in element.dataset);
    // The first comes last, so that it is the one in view if there is no room for all.
    for (const element of wanted.reverse()) element.scrollIntoView({ block: "nearest" });
  };
}

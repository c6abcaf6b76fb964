// Large tables. The links in a `data-arrows` element share one tab stop, and the arrow keys go
// between them. A click in the body of a bound table sends the cell's row and column.

const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function watchTables(root, view, signal) {
  const step = (event) => {
    const group = event.target.closest("[data-arrows]");
    if (!group || event.altKey || event.metaKey) return;
    const links = [...group.querySelectorAll("a")];
    const ends = { Home: 0, End: links.length - 1 };
    const place = ends[event.key] ?? links.indexOf(event.target) + ARROW_STEPS[event.key];
    if (Number.isNaN(place)) return;
    event.preventDefault();
    links[place]?.focus();
  };
  const pick = ({ target }) => {
    if (!target.matches("table[data-do] > tbody td")) return;
    const row = target.parentNode.dataset.id;
    view.act(target.closest("table"), `${row} ${target.cellIndex}`);
  };
  root.addEventListener("keydown", step, { signal });
  root.addEventListener("click", pick, { signal });
}

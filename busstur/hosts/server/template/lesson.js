// Shows a lesson one part at a time: the one that the address names after its `#`.
// `leave=N.part,N.part` leaves parts of lesson N out, and `stop=N.part` all that follow that one.
{
  const WORDS = {% include "lesson-words.json" %};
  const words = WORDS[document.documentElement.lang] ?? WORDS.en;
  const lesson = Number(location.pathname.match(/\/(\d+)-[^/]*$/)?.[1]);
  const namedBy = (parameter) =>
    (new URLSearchParams(location.search).get(parameter)?.split(",") ?? [])
      .map((named) => named.trim().split("."))
      .flatMap(([number, part]) => (Number(number) === lesson ? [part] : []));
  const [leave, stop] = [namedBy("leave"), namedBy("stop")];
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const steps = make("nav", { className: "part-steps" });
  const turning = make("div", { className: "part-turning" });
  steps.setAttribute("aria-label", words.parts);
  const tagged = (tag) => document.querySelector(`#cells > [data-tags~="${tag}"]`);
  const allCells = () => [...document.querySelectorAll("#cells > [data-tags]")];
  // The page may be drawn before all its cells have come.
  const isWhole = () => document.readyState !== "loading" || Boolean(tagged("onward"));
  let [parts, shown] = [[], null];

  // A cell with no part goes with the one before it, and the introduction with the first.
  function findParts() {
    const [found, opening] = [new Map(), []];
    let [name, hasStopped] = [null, false];
    for (const cell of allCells()) {
      if (cell.matches('[data-tags~="links"], [data-tags~="title"], [data-tags~="onward"]')) continue;
      const names = cell.dataset.tags.match(/(?<=(^| )part-)\S+/g) ?? [];
      if (names.length && names[0] !== name) {
        hasStopped ||= stop.includes(name);
        name = names[0];
      }
      const isLeftOut = hasStopped || [name, ...names].some((each) => leave.includes(each));
      cell.toggleAttribute("data-left-out", isLeftOut);
      if (isLeftOut) continue;
      if (!name) opening.push(cell);
      else if (found.has(name)) found.get(name).cells.push(cell);
      else found.set(name, { name, cells: [...opening.splice(0), cell], first: cell });
    }
    return [...found.values()];
  }

  const headingOf = (part) => part.first.querySelector("h2");
  const titleOf = (part) => headingOf(part)?.firstChild.textContent ?? part.name;

  // The address may also name something inside a part, such as a task's heading.
  function wantedPart() {
    const name = location.hash.slice(1);
    if (!name) return parts[0];
    const inside = document.getElementById(name);
    const holds = (part) => part.cells.some((cell) => cell.contains(inside));
    return parts.find((part) => part.name === name) ?? parts.find(holds) ?? (isWhole() ? parts[0] : null);
  }

  function drawWays() {
    const at = parts.indexOf(shown);
    const link = (part, className, text) => make("a", { href: `#${part.name}`, className }, text);
    const items = parts.map((part, place) => {
      const step = link(part, "", place + 1);
      step.title = titleOf(part);
      step.setAttribute("aria-label", `${place + 1}. ${titleOf(part)}`);
      if (part === shown) step.setAttribute("aria-current", "step");
      return make("li", {}, step);
    });
    const place = words.place.replace("{n}", at + 1).replace("{total}", parts.length);
    steps.replaceChildren(make("p", { id: "part-place" }, place), make("ol", {}, ...items));
    const [before, after] = [parts[at - 1], parts[at + 1]];
    turning.replaceChildren(
      before ? link(before, "back", words.back.replace("{part}", titleOf(before))) : "",
      after ? link(after, "forward", words.next.replace("{part}", titleOf(after))) : make("p", {}, words.end),
    );
    // Its links lead on to practice and the next lesson, which a link that stops is not for.
    tagged("onward")?.toggleAttribute("data-away", Boolean(after || stop.length));
    shown.cells.at(-1).after(turning);
  }

  function show() {
    parts = findParts();
    shown = wantedPart();
    for (const part of parts) {
      for (const cell of part.cells) cell.toggleAttribute("data-away", part !== shown);
    }
    if (parts.length && !steps.isConnected) (tagged("title") ?? parts[0].cells[0].previousSibling)?.after(steps);
    if (shown && isWhole()) drawWays();
  }

  addEventListener("hashchange", () => {
    show();
    const heading = shown && headingOf(shown);
    if (!heading) return;
    heading.tabIndex = -1;
    heading.setAttribute("aria-describedby", "part-place");
    heading.focus({ preventScroll: true });
    (document.querySelector(":target") ?? steps).scrollIntoView();
  });
  // Another language opens at the same part.
  addEventListener("click", ({ target }) => {
    if (target.matches?.(".links a[lang]")) target.hash = location.hash;
  });
  // The browser would scroll to where it was in another part.
  history.scrollRestoration = "manual";

  const isCell = (node) => node.dataset?.tags !== undefined || node.id === "cells";
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some(isCell))) show();
  }).observe(document.documentElement, { childList: true, subtree: true });
  document.addEventListener("readystatechange", () => turning.isConnected || show());
}
// A lesson's links keep the visitor's rules and class, but never Binder's token.
new MutationObserver(() => {
  for (const link of document.querySelectorAll('.prose a[href^="../"]:not([href*="?"])')) {
    const query = new URLSearchParams(location.search);
    const language = link.pathname.match(/\/lessons\/(\w+)\/[^/]+$/)?.[1];
    query.delete("token");
    query.set("lang", language ?? document.documentElement.lang);
    if (language) query.delete("page");
    else query.set("page", "lessons");
    const topic = link.hash.match(/^#practice=(.+)/)?.[1];
    if (topic) {
      query.set("page", "practice");
      query.set("topic", topic);
      link.hash = "";
    }
    if (language && language !== document.documentElement.lang) link.lang = language;
    link.search = query;
  }
}).observe(document.documentElement, { childList: true, subtree: true });

// Hides the parts that `leave=N.part,N.part` names for this lesson, before any of them is drawn.
{
  const lesson = Number(location.pathname.match(/\/(\d+)-[^/]*$/)?.[1]);
  const style = document.head.appendChild(document.createElement("style"));
  for (const named of new URLSearchParams(location.search).get("leave")?.split(",") ?? []) {
    const [, number, part] = named.trim().match(/^(\d+)\.([a-z-]+)$/) ?? [];
    if (Number(number) === lesson) style.append(`[data-tags~="part-${part}"] { display: none; }`);
  }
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

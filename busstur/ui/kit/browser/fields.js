// Fields that are bound with `Page.change`. What stands in them goes along with every action.

const BOUND_FIELD = 'input[data-do]:not([type="file"], [type="checkbox"]), form textarea[data-do]';
// Changed by the visitor since Python last heard of them.
const edited = new WeakSet();

// A text that Python has refused differs from the one that it drew, and so is sent again.
const isUnsent = (field) =>
  edited.has(field) || (field.type !== "range" && field.value !== field.defaultValue);

function takeFields(root, wanted = isUnsent) {
  const fields = [...root.querySelectorAll(BOUND_FIELD)].filter(wanted);
  for (const field of fields) edited.delete(field);
  return Object.fromEntries(fields.map((field) => [field.dataset.do, field.value]));
}

// As many as one message has room for, the smallest first. The others go by name alone.
async function sendFiles(input, view) {
  const [listed, contents] = [[], []];
  let room = view.frame.maxUpload;
  for (const file of [...input.files].sort((a, b) => a.size - b.size)) {
    const content = file.size <= room ? await file.arrayBuffer().catch(() => null) : null;
    listed.push([file.name, content && content.byteLength]);
    if (!content) continue;
    contents.push(content);
    room -= content.byteLength;
  }
  if (listed.length) view.act(input, listed, [await new Blob(contents).arrayBuffer()]);
}

// Gives a function to call after each frame.
function watchFields(root, view, signal) {
  const listen = (target, type, handler) => target.addEventListener(type, handler, { signal });
  const deliver = (wanted) => {
    const fields = takeFields(root, (field) => edited.has(field) && wanted(field));
    if (Object.keys(fields).length) view.send({ event: "act", fields });
  };
  // One value at a time while a slider is dragged, so that a slow line builds no queue.
  const slide = () => view.isWaiting || deliver((field) => field.type === "range");
  let pressing = false;

  listen(root, "input", ({ target }) => {
    if (!target.matches(BOUND_FIELD)) return;
    edited.add(target);
    slide();
  });
  // A frame between press and release could move the button away. The click carries the text.
  listen(root, "mousedown", () => (pressing = true));
  listen(document, "mouseup", () => {
    pressing = false;
    setTimeout(() => deliver((field) => field !== focusedIn(root)));
  });
  listen(root, "change", async ({ target }) => {
    if (!target.dataset.do) return;
    if (target.matches(BOUND_FIELD)) {
      if (target.value !== target.defaultValue) edited.add(target);
      if (!pressing) deliver((field) => field === target);
    } else if (target.type === "file" && target.multiple) {
      await sendFiles(target, view);
      target.value = "";
    } else if (target.type === "file") {
      const [file] = target.files;
      if (file?.size > view.frame.maxUpload) view.send({ event: "too-large" });
      else if (file) view.act(target, null, [await file.arrayBuffer()]);
      target.value = "";
    } else {
      view.act(target, target.type === "checkbox" && !target.checked ? "" : target.value);
    }
  });
  return slide;
}

// Fields that are bound with `Page.change`. What stands in them goes along with every action.

const BOUND_FIELD = 'input[data-do]:not([type="file"], [type="checkbox"]), form textarea[data-do]';
// Changed by the visitor since Python last heard of them.
const edited = new WeakSet();
const PIECE_BYTES = 500_000;

// A text that Python has refused differs from the one that it drew, and so is sent again.
const isUnsent = (field) =>
  edited.has(field) || (field.type !== "range" && field.value !== field.defaultValue);

function takeFields(root, wanted = isUnsent) {
  const fields = [...root.querySelectorAll(BOUND_FIELD)].filter(wanted);
  for (const field of fields) edited.delete(field);
  return Object.fromEntries(fields.map((field) => [field.dataset.do, field.value]));
}

// Small pieces get past any server's limit on a message, and their answers show that the line lives.
async function sendFile(input, view) {
  const [[file], limit] = [input.files, Number(input.dataset.most ?? view.frame.maxUpload)];
  if (file.size > limit) return view.send({ event: "too-large", limit });
  const content = await file.arrayBuffer();
  let start = 0;
  for (; start + PIECE_BYTES < content.byteLength; start += PIECE_BYTES) {
    view.send({ event: "piece", start }, [content.slice(start, start + PIECE_BYTES)]);
  }
  view.act(input, start, [content.slice(start)]);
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

// What is typed in a form with `data-typed` goes straight to the storage under that key, so it
// outlasts a reload and a lost connection. Gives a function to call after each frame.
function keepTyped(root, view, signal) {
  const BOX = "form[data-typed] input";
  const keep = (box) => {
    const isNew = box.value.trim() && box.value.trim() !== box.defaultValue;
    shared.unsaved.set(box.form.dataset.typed, isNew ? box.value : null);
    saveWaiting();
  };
  root.addEventListener("input", ({ target }) => target.matches(BOX) && keep(target), { signal });
  return () => {
    if (view.frame.person !== storedItem(PERSON)) return;
    for (const box of root.querySelectorAll(BOX)) {
      const typed = storedItem(box.form.dataset.typed);
      if (typed === null) continue;
      if (box.value !== typed) box.value = typed;
      if (typed.trim() === box.defaultValue) keep(box);
    }
  };
}

// Gives a function to call after each frame.
function watchFields(root, view, signal) {
  const showTyped = keepTyped(root, view, signal);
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
    } else if (target.type === "file") {
      if (target.files.length) await (target.multiple ? sendFiles : sendFile)(target, view);
      target.value = "";
    } else {
      view.act(target, target.type === "checkbox" && !target.checked ? "" : target.value);
    }
  });
  return () => {
    showTyped();
    slide();
  };
}

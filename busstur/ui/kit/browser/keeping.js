// The storage of a small widget that has a name: the items under its prefix, and no others.
// Python is told of them all after every change, and sends back those that are lacking.

const GATHER_MS = 50;

// The browser's side of `wait_for_message` in widgets/front_end.py.
async function sendPastCells(kernel, target_name, data) {
  const { subshell_id } = (await kernel.requestCreateSubshell({}).done).content;
  const { clientId: session, username } = kernel;
  const header = { msg_type: "comm_open", msg_id: subshell_id, date: new Date().toISOString(), version: "5.3" };
  await kernel.sendShellMessage({
    channel: "shell",
    header: { ...header, session, username, subshell_id },
    parent_header: {},
    metadata: {},
    content: { comm_id: kernel.createComm(target_name).commId, target_name, data },
  }).done;
  kernel.requestDeleteSubshell({ subshell_id });
}

function keepItems({ model }) {
  const prefix = model.get("_prefix");
  if (!prefix) return;
  let [works, timer] = [true, null];

  const tell = () => {
    const { items, blocked } = storedItems();
    const person = storedItem(PERSON);
    if (person === NOBODY) return;
    const own = Object.entries(items).filter(([key]) => key.startsWith(prefix));
    const byName = Object.fromEntries(own.map(([key, text]) => [key.slice(prefix.length), text]));
    const message = { event: "kept", items: byName, person, works: works && !blocked };
    const [kernel, target] = [model.widget_manager?.kernel, model.get("_waiting_at")];
    if (target && kernel?.supportsSubshells) sendPastCells(kernel, target, message).catch(console.warn);
    send(model, message);
  };
  const tellSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(tell, GATHER_MS);
  };
  const store = storageWriter((saving) => {
    works = saving.works;
    tellSoon();
  });
  const matters = (key) => key === PERSON || key.startsWith(prefix);

  model.on("msg:custom", ({ keep, person, tellKept }) => {
    if (tellKept) tell();
    // Another browser may show the same widget, for another person.
    if (!keep || person !== storedItem(PERSON)) return;
    store(Object.entries(keep).map(([name, text]) => ({ key: prefix + name, text, person })));
    tellSoon();
  });
  model.on("change:_waiting_at", tell);
  addEventListener("storage", ({ key }) => (!key || matters(key.slice(PREFIX.length))) && tellSoon());
  addEventListener("busstur-stored", ({ detail }) => Object.keys(detail.items).some(matters) && tellSoon());
  tell();
}

export { keepItems };

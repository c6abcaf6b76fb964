// Fetches the files of Python for the browser, which busstur/runtime has packed.

const RUNTIME_INDEX = "runtime.json";
const KERNEL_PATIENCE_MS = 180000;
// Called while the server is still fetching the files for itself.
const runtimeWaiters = new Set();
const runtimeFiles = new Map();
let editorModule = null;

function fileFromKernel(model, name) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const fail = () => reject(new Error(`The kernel did not send ${name}`));
  const hear = (message, buffers) => {
    if (message.python !== name) return;
    if (buffers?.length) resolve(new Blob(buffers));
    else fail();
  };
  model.on("msg:custom", hear);
  send(model, { event: "python", name });
  setTimeout(fail, KERNEL_PATIENCE_MS);
  return promise.finally(() => model.off("msg:custom", hear));
}

async function fileFromServer(index, name) {
  // The site has a name of its own for the index.
  const address = new URL(name === RUNTIME_INDEX ? "" : name, new URL(index, document.baseURI));
  let answer = await fetch(address);
  while (answer.status === 202) {
    for (const tell of runtimeWaiters) tell();
    answer = await fetch(`${address}?waiting`);
  }
  if (!answer.ok) throw new Error(`${address} gave ${answer.status}`);
  return answer.blob();
}

// Once for the page, unless it fails. Then the index is read again too.
function fetchOnce(model, name) {
  if (!runtimeFiles.has(name)) {
    const index = model.get("python_url");
    const coming = index ? fileFromServer(index, name) : fileFromKernel(model, name);
    runtimeFiles.set(name, coming);
    coming.catch(() => [name, RUNTIME_INDEX].forEach((each) => runtimeFiles.delete(each)));
  }
  return runtimeFiles.get(name);
}

// A Blob with the file that the index has under this name.
async function runtimeFile(model, name) {
  const index = JSON.parse(await (await fetchOnce(model, RUNTIME_INDEX)).text());
  return fetchOnce(model, index[name]);
}

async function loadEditor(model) {
  const packed = await runtimeFile(model, "editor");
  return (editorModule ??= scriptAddress(packed.stream()).then((address) => import(address)));
}

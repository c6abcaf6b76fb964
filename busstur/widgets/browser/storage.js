// The browser's side of pages/store.py.

const PREFIX = "busstur.";

// Gives null where storage is blocked.
function storedItems(under = "") {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + under));
    const items = keys.map((key) => key.slice(PREFIX.length));
    return Object.fromEntries(items.map((key) => [key, localStorage.getItem(PREFIX + key)]));
  } catch {
    return null;
  }
}

// Gives false where storage is blocked or full.
function storeItem(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

function watchOtherTabs(send, signal) {
  const forward = ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) {
      send({ event: "stored", items: { [key.slice(PREFIX.length)]: newValue } });
    }
  };
  window.addEventListener("storage", forward, { signal });
}

// Without this cookie the server refuses the page's request to end its kernel.
if (!/\b_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax`;
}
// A page that comes back from the browser's history has already ended its kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Voilà calls this to keep the connection open while a slow cell runs.
window.voila_heartbeat = () => {};

// Without this cookie the server refuses the page's request to end its kernel.
if (!/\b_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax`;
}
// The server's address for this page's kernel, once the page has come that far.
function kernelAddress(route) {
  const config = document.getElementById("jupyter-config-data")?.textContent;
  const kernel = config?.match(/"kernelId": "([\w-]+)"/)?.[1];
  return kernel && `${document.body.dataset.baseUrl.replace(/voila\/$/, "")}${route}/${kernel}`;
}
// Voilà ends the kernel on `beforeunload`, which iOS never sends, and only once its scripts are in.
addEventListener("pagehide", () => {
  const address = kernelAddress("voila/api/shutdown");
  if (!address || window.jupyterapp?.widgetManager?.kernel?.isDisposed) return;
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(address, form);
});

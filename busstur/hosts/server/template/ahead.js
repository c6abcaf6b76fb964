// Follows the kit's script, which loader.js then takes from here and not from the kernel.
const sheet = new CSSStyleSheet();
sheet.replaceSync(JSON.parse(document.getElementById("styles").textContent));
document.adoptedStyleSheets.push(sheet);
const inItsPlace = (view) => takeOver(document.querySelector(`[data-widget="${view.model.get("_id")}"]`), view);
window.bussturPage = { sheet, promise: Promise.resolve({ initialize, keepItems, render: inItsPlace }) };
for (const place of document.querySelectorAll("[data-drawing]")) drawAhead(place);

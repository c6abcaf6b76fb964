// Runs a script in Pyodide, under Node.js: only that Python can write its own bytecode.
// Arguments: Pyodide's folder, the Python to run, and the folders to lend it, as NAME=PATH.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, script, ...lent] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const [, name, root] of lent.map((each) => each.match(/^(\w+)=(.*)$/s))) {
  python.FS.mkdirTree(`/lent/${name}`);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, `/lent/${name}`);
}
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

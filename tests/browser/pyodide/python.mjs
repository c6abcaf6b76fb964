// `python -m MODULE ARGUMENTS…` in Pyodide, from the root of a checkout.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, libraries, tools, ...command] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide({ env: { HYPOTHESIS_STORAGE_DIRECTORY: "/tmp/hypothesis" } });
python.mountNodeFS(python.runPython("import sysconfig; sysconfig.get_path('purelib')"), libraries);
python.mountNodeFS("/tools", tools);
python.mountNodeFS("/checkout", process.cwd());
python.globals.set("command", python.toPy(command));
process.exitCode = python.runPython(`
import os, runpy, sys, traceback
os.chdir("/checkout")
sys.path[:0], sys.argv, sys.dont_write_bytecode = ["/checkout", "/tools"], command, True
status = 0
try:
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)
except SystemExit as stop:
    status = int(stop.code or 0)
except Exception:
    traceback.print_exc()
    status = 1
status
`);

"""Python starts without wasm-gc in a Chromium that passes for an iPad. No iPad is tried."""

import shutil

from playwright.sync_api import expect

from busstur.hosts.site.contents import site_files
from busstur.runtime.packing import runtime_index
from tests.browser.cells import LESSON, READY, SOLUTION, Cell
from tests.browser.harness import FileServer, wait_until_kept

# What Safari on an iPad calls itself.
IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko)"
    " Version/18.4 Safari/605.1.15"
)
# Ends a worker that compiles a small module with wasm-gc, whose instructions begin with 0xfb.
CRASH = """
const crashAtGc = ([bytes]) => {
  if (bytes.length < 2000 && WebAssembly.validate(bytes) && bytes.includes(0xfb)) close();
  return bytes;
};
WebAssembly.compile = new Proxy(WebAssembly.compile, {
  apply: (compile, _, given) => compile(crashAtGc(given)),
});
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, given) => new Module(crashAtGc(given)),
});
"""


def test_the_site_its_copy_of_the_memory_and_a_cell_need_no_wasm_gc(
    visit, runtime, tmp_path, start_file_server
):
    own = shutil.copytree(runtime, tmp_path / "runtime")
    starter = own / runtime_index(own)["starter"]
    starter.write_bytes(CRASH.encode() + starter.read_bytes())
    for name, content in site_files(own).items():
        path = tmp_path / FileServer.PATH / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    site = start_file_server(tmp_path)
    page = visit(at=site, user_agent=IPAD)
    wait_until_kept(page)
    assert page.evaluate("caches.match(site.python.memory.address).then(Boolean)")

    cell = Cell(visit(LESSON, at=site, beside=page, ready=READY))
    cell.run(f"from numpy import *\nprint(prod(range(47, 53)))\n{SOLUTION}")
    expect(cell.printed).to_have_text("14658134400")
    expect(cell.outcome).to_contain_text("Right!")

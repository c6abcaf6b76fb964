"""Scripts, compressed once for all visitors: the first load is most of a visitor's wait."""

import asyncio
import gzip
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tornado import web

FOR_EVER = "public, max-age=31536000, immutable"


@cache
def _packed(path: Path) -> "asyncio.Future[bytes]":
    return asyncio.get_running_loop().run_in_executor(
        None, lambda: gzip.compress(path.read_bytes(), 6)
    )


class ScriptHandler(web.RequestHandler):
    """Serves the `.js` files under some folders. Its addresses change whenever the files do."""

    def initialize(self, folders: Sequence[str | Path]) -> None:
        self.folders = [Path(folder).absolute() for folder in folders]

    async def get(self, name: str) -> None:
        if ".." in name:
            raise web.HTTPError(404)
        path = next((f / name for f in self.folders if (f / name).is_file()), None)
        if path is None:
            raise web.HTTPError(404)
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", FOR_EVER)
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await _packed(path))
        else:
            self.write(path.read_bytes())

    def compute_etag(self) -> None:
        return None


# No drive letter, backslash or leading slash, so a name cannot leave its folder.
SCRIPT_NAME = r"([\w@][\w@./-]{0,200}\.js)"

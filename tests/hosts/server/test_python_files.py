"""What a host is told when Python for the browser cannot be kept."""

from busstur.base.i18n import Translator
from busstur.hosts.server.python_files import RuntimeSupply
from busstur.runtime import handing
from tests.hosts.server.loops import run_to_end


def test_a_cache_that_cannot_be_written_is_reported_once_and_tried_again(monkeypatch, tmp_path):
    cache, said = tmp_path / "cache", []

    def make(before_work):
        before_work()
        (cache / "runtime").mkdir(parents=True)
        return cache / "runtime"

    async def ask():
        supply = RuntimeSupply(Translator(), said.append)
        cache.touch()
        assert [await supply.attempt(may_retry=True) for _ in range(3)] == [None] * 3
        cache.unlink()
        assert await supply.attempt(may_retry=False) is None
        assert await supply.attempt(may_retry=True) == cache / "runtime"

    monkeypatch.setattr(handing, "runtime_folder", make)
    run_to_end(ask())
    fetching, failure, ready = said
    assert fetching.startswith("Fetching")
    assert "Name another folder in BUSSTUR_CACHE" in failure
    assert ready.endswith("ready.")

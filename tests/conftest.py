import gc

import pytest
from hypothesis import HealthCheck, settings

from busstur.base.hosting import DATABASE_VARIABLE, LISTENING_VARIABLE
from busstur.hosts.cli import main

pytest_plugins = ["tests.notebook_kernels"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish(session):
    names = [item.nodeid for item in session.items]
    assert len(set(names)) == len(names), "xdist would run only one of the tests that share a name"
    # Spare the collector the modules and the tests, and let a parsed page die young.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command line in English; gives the exit status, the output and the errors."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    """Tests start as in JupyterLab: with no database, no address and no Binder."""
    for name in DATABASE_VARIABLE, LISTENING_VARIABLE, "BINDER_LAUNCH_HOST", "BINDER_REQUEST":
        # Set first, so that it is put back even if a test sets it without `monkeypatch`.
        monkeypatch.setenv(name, "")
        monkeypatch.delenv(name)


@pytest.fixture
def hosted(monkeypatch, tmp_path):
    """As under `busstur serve --host`, with an address that is reserved for examples."""
    path = tmp_path / "data" / "classes.sqlite3"
    monkeypatch.setenv(DATABASE_VARIABLE, str(path))
    monkeypatch.setenv(LISTENING_VARIABLE, "http://203.0.113.7:8866/")
    return path


@pytest.fixture(params=["hosted", "in the browser"])
def either_host(request):
    if request.param == "hosted":
        request.getfixturevalue("hosted")

import pytest

from busstur.classroom.hosting import DATABASE_VARIABLE, LISTENING_VARIABLE


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    """Tests start as in JupyterLab: with no database, no address and no Binder."""
    for name in DATABASE_VARIABLE, LISTENING_VARIABLE, "BINDER_LAUNCH_HOST", "BINDER_REQUEST":
        monkeypatch.setenv(name, "")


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

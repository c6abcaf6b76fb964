import pytest
from hypothesis import HealthCheck, settings

from busstur.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command line in English; gives the exit status, the output and the errors."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run

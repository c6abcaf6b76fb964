import pytest

from busstur.odds import own_calls


@pytest.fixture
def fewer_checks(monkeypatch):
    """For tests whose functions stray often or never."""
    monkeypatch.setattr(own_calls, "CHECKS", 300)

from functools import partial

import pytest

from busstur import Game


@pytest.fixture(autouse=True)
def seeded_saves(monkeypatch):
    """A save holds no seed, so its bots and later shuffles would differ from run to run."""
    monkeypatch.setattr("busstur.engine.saves.Game", partial(Game, seed=1))

from functools import partial

import pytest

from busstur import Game
from tests.ui.game.shared.phones import Clock


@pytest.fixture
def clock(hosted, monkeypatch):
    clock = Clock()
    monkeypatch.setattr("busstur.tables.table_file.time", clock)
    return clock


@pytest.fixture(autouse=True)
def stack(monkeypatch):
    """Tables are dealt from a seed. Call it to put cards on top as well."""

    def stack(top=(), seed=1):
        monkeypatch.setattr("busstur.tables.shared_game.Game", partial(Game, seed=seed, top=top))

    stack()
    return stack

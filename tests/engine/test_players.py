import pytest

from busstur import Player
from busstur.engine.players import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Åse", "A\u030ase"),
        ("Åse", "\u212bSE"),
        ("Åse", "Å\u200bse\u00ad"),
        ("Åse", "\u0410\u030ase"),
        ("Bo", "\uff22\uff4f"),
        ("Bo", "\u0412\u03bf"),
        ("Bo", "Bo \u3164"),
        ("Sofie", "So\ufb01e"),
        ("\u2764", "\u2764\ufe0f"),
    ],
)
def test_names_that_look_the_same_have_one_key(one, other):
    assert name_key(one) == name_key(other)


def test_names_that_look_different_have_their_own():
    names = "Åse", "Ase", "Äse", "Øse", "Ose", "Öse", "Bo", "Bo 2", "Вера", "李", "王", "🙂", "🙁"
    assert len(set(map(name_key, names))) == len(names)


def test_a_name_cannot_be_turned_round():
    assert Player("\u202eoB").name == "oB"

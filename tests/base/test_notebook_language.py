"""What a notebook shows follows its language, and what a program reads does not."""

import pickle

import pytest
from bs4 import BeautifulSoup

from busstur import (
    Game,
    InputError,
    call_odds,
    hint,
    read_cards,
    review,
    simulate_games,
    simulate_questions,
    solve_bus,
    solve_questions,
    trainer,
)
from busstur.base.errors import set_language
from busstur.widgets import OddsView, Quiz


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    set_language("en")


@pytest.fixture(scope="module")
def results():
    game = Game("norwegian", ["Ada", "Bo"], top="6s 9h", seed=1)
    advice = hint(game)
    game.play("black")
    while game.step < 14:
        game.play(game.legal_moves[0])
    simulated = simulate_games(players=2, trials=4, seed=1), simulate_questions(players=2, trials=9)
    return [advice, review(game), game.scores, solve_bus(length=2), solve_questions(), *simulated]


def cells(result):
    return [cell.text for cell in BeautifulSoup(result._repr_html_(), "html.parser")(["th", "td"])]


@pytest.mark.parametrize("lang", ["nb", "sv"])
def test_no_word_of_a_table_stays_english_but_the_records_do(results, lang):
    english = [(result.records(), cells(result)) for result in results]
    set_language(lang)
    for result, (records, before) in zip(results, english, strict=True):
        same = set(before) & set(cells(result))
        assert [text for text in same if "." in text or any(map(str.isalpha, text))] == []
        assert result.records() == records


def test_seats_count_from_one_in_every_table(results):
    seats = [{row["seat"] for row in each.records()} for each in results if "seat" in cells(each)]
    assert seats == [{1, 2}] * 4


def test_a_move_has_its_name_in_a_table_and_can_be_played_from_the_records():
    game = Game("norwegian", ["Ada", "Bo", "Cleo"], top="6s", seed=1)
    game.play("black")
    advice = hint(game)
    assert "Give 1 to seat 2" in cells(advice)
    assert "give 1 1" in [record["move"] for record in advice.records()]


@pytest.mark.parametrize(
    "fails",
    [
        lambda lang: read_cards("6h 6h", lang),
        lambda lang: call_odds("suit", "6h", "6h", lang=lang),
        lambda lang: trainer(lang, hand="6h", seen="6h"),
        lambda lang: OddsView(hand="6h", seen="6h", lang=lang),
        lambda lang: setattr(Quiz(lang=lang), "hand", "6h 6h"),
    ],
)
def test_an_error_speaks_the_language_that_was_asked_for(fails):
    with pytest.raises(InputError, match="två gånger") as caught:
        fails("sv")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert caught.value._render_traceback_()[0].startswith("Rad ")


def test_the_notebooks_language_serves_where_none_is_given():
    set_language("nb")
    with pytest.raises(InputError, match="må være"):
        solve_bus(length=99)
    assert Quiz().lang == "nb"
    assert "Over eller under?" in call_odds("higher-lower", "6h")._repr_html_()

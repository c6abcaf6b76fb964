"""What each small widget does."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from IPython.core.events import EventManager, available_events
from ipywidgets import link

import busstur
from busstur import DECK, Game, InputError, Player, house_rules, read_cards
from busstur.rules import PRESETS
from busstur.widgets import (
    CardPicker,
    GameTable,
    HandView,
    OddsView,
    Quiz,
    StrategyChart,
    game_table,
)
from tests.driver import Driver


def test_the_picker_keeps_the_order_and_lets_the_oldest_go(view):
    picker = CardPicker(limit=2)
    taps = view(picker)
    for name in "queen of spades", "2 of clubs", "4 of hearts":
        taps.click(name)
    assert picker.value == read_cards("2c 4h")
    taps.click("2 of clubs")
    taps.submit(cards="Ad")
    assert picker.value == read_cards("4h Ad")
    for typed, cause in ("2h 3h 5h", "the limit is 2"), ("1x", "not a card"):
        taps.submit(cards=typed)
        assert cause in taps.notice
        assert picker.value == read_cards("4h Ad")
    taps.click("Clear")
    assert (picker.value, taps.notice) == ((), "")


def test_a_card_that_a_linked_widget_refuses_is_not_picked(view):
    seen, odds = CardPicker("2c"), OddsView(hand="4h")
    link((seen, "value"), (odds, "seen"))
    taps = view(seen)
    taps.click("4 of hearts")
    assert "4♥ is given twice" in taps.notice
    assert seen.value == odds.seen == read_cards("2c")


def test_the_picker_offers_the_deck_of_its_rules(view):
    assert len(view(CardPicker(rules=house_rules(deck=32))).html.select(".entry-deck button")) == 32


def test_a_hand_shows_its_faces_and_backs(view):
    cards = view(HandView("4h Qs", face_down=1)).html.select("svg.card")
    names = [card["aria-label"] for card in cards]
    assert names == ["4 of hearts", "queen of spades", "face-down card"]


def test_the_odds_mark_the_deck_for_the_call_that_is_chosen(view):
    odds = OddsView(hand="6h")
    taps = view(odds)
    assert odds.odds["higher"].win == Fraction(32, 51)
    assert len(taps.html.select(".deck-grid .win")) == 32
    taps.click("Lower")
    assert len(taps.html.select(".deck-grid .win")) == 16


def test_the_odds_say_when_the_deck_is_empty(view):
    odds = OddsView("colour", seen=DECK)
    assert odds.odds is None
    assert "The deck is empty" in view(odds).text


def test_the_chart_follows_the_cards_seen_and_marks_the_hand(view):
    chart = StrategyChart(hand="8h")
    assert view(chart).html.select_one(".marked")["class"][0] == "even"
    chart.seen = "2h 3h"
    assert view(chart).html.select_one(".marked")["class"][0] == "higher"
    chart.hand = "Kc 4h Qs"
    assert "Inside: 60%" in view(chart).html.select_one(".marked")["title"]


def test_a_hand_takes_one_call_from_python_or_from_a_button(view):
    quiz = Quiz("higher-lower", "6h", seed=1)
    quiz.call("Higher")
    quiz.call("lower")
    assert (quiz.answered, quiz.best_calls, quiz.hand) == (1, 1, read_cards("6h"))
    taps = view(quiz)
    taps.click("Next hand")
    assert (len(quiz.hand), quiz.answer) == (1, None)
    quiz.hand = "Kh"
    taps.send(event="look")
    message = taps.message_for(taps.control("Higher"))
    taps.send(**message)
    taps.send(**message)
    assert (quiz.answered, quiz.best_calls) == (2, 1)
    assert "1 of 2" in taps.text


def test_a_call_of_another_question_is_refused():
    quiz = Quiz("inside-outside")
    with pytest.raises(InputError, match="Use inside or outside"):
        quiz.call("higher")
    assert quiz.answered == 0


def test_an_observer_of_the_count_sees_the_answer_and_may_deal_at_once():
    quiz, found = Quiz(hand="2h", seed=1), []

    def note(change):
        found.append((change.new, quiz.best_calls, quiz.answer.call))
        quiz.deal()

    quiz.observe(note, "answered")
    quiz.call("higher")
    assert (found, quiz.answer) == ([(1, 1, "higher")], None)


def test_the_same_seed_deals_the_same_hands_and_quizzes_leave_each_other_alone():
    one, other = Quiz(seed=7), Quiz(seed=7)
    hands = []
    for quiz in one, other:
        hands.append([(quiz.deal(), quiz.hand)[1] for _ in range(20)])
    assert hands[0] == hands[1]
    assert {len(hand) for hand in hands[0]} == {1, 2}
    one.call(one.odds.best[0])
    assert other.answered == 0


def test_the_quiz_deals_again_for_a_new_question_deck_or_seen_card():
    quiz = Quiz("higher-lower", "2h", seed=1)
    quiz.rules = house_rules(deck=32)
    assert quiz.hand[0].rank >= 7
    quiz.question = "inside-outside"
    assert len(quiz.hand) == 2
    quiz.seen = quiz.hand
    assert len({*quiz.hand, *quiz.seen}) == 4


def test_another_language_keeps_the_answer_and_a_new_deal_without_cards_does_not():
    quiz = Quiz("colour")
    quiz.call("red")
    quiz.lang = "sv"
    assert quiz.answer.call == "red"
    quiz.deal()
    assert quiz.answer is None


def test_the_table_plays_the_users_own_game_and_stores_nothing(view):
    game = Game(players=["Åse", Player(bot="basic")], top="6s 9h", seed=1)
    table, steps = GameTable(game), []
    table.observe(lambda change: steps.append(change.new), "step")
    taps = view(table)
    taps.click("Red")
    assert (game.scores[0].own, table.totals, steps) == (1, (1, 0), [1])
    assert table.odds["higher"].win == Fraction(32, 51)
    taps.click("Lower")
    taps.click("Save the game")
    assert busstur.engine.game_from_json(taps.downloads["busstur-game.json"].decode()).step == 2
    assert taps.storage == {}
    assert not taps.html.select("a")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_round_is_played_from_python(preset):
    table = GameTable(Game(preset, [Player(bot="counting"), "Bo"], seed=3))
    table.skip()
    while not table.is_over:
        moves = table.game.legal_moves
        table.play("stop" if table.game.can_stop else moves[0])
    assert table.totals == tuple(score.total for score in table.game.totals)
    assert sum(table.totals) > 0


def test_the_table_follows_a_move_in_another_cell(view, monkeypatch):
    events = EventManager(None, available_events)
    monkeypatch.setattr(game_table, "get_ipython", lambda: SimpleNamespace(events=events))
    game = Game(top="6s 9h")
    table = GameTable(game)
    taps = view(table)
    game.play("red")
    # A tap on what was on the screen before is no move.
    taps.click("Black")
    assert game.step == 1
    game.play("lower")
    events.trigger("post_run_cell", None)
    assert table.step == 2
    assert "Inside or outside" in view(table).text
    table.close()
    assert events.callbacks["post_run_cell"] == []


def test_the_table_takes_another_game(view):
    table = GameTable(Game(players=["Åse", "Bo"]))
    table.game = Game("swedish", ["Cia", "Dag", "Eir"])
    assert table.totals == (0, 0, 0)
    assert "Cia" in view(table).text


@pytest.mark.parametrize(
    ("given", "asked"),
    [
        ({"hand": "4h Qs", "seen": "7c"}, "inside-outside"),
        ({"hand": "4h Qs", "seen": "7c", "question": "Higher/Lower"}, "higher-lower"),
    ],
)
def test_the_trainer_opens_on_a_hand(given, asked):
    odds = Driver(app=busstur.trainer(**given).app).page.odds
    assert (odds.question, repr(odds.hand), repr(odds.seen)) == (asked, "4♥ Q♠", "7♣")


def test_a_hand_that_cannot_be_asked_is_refused_in_the_cell():
    with pytest.raises(InputError, match="Too few cards"):
        busstur.trainer(hand="4h", question="inside-outside")


def test_rules_beside_a_game_are_refused_and_not_dropped():
    with pytest.raises(InputError, match="its own rules"):
        busstur.play(game=Game(), deck=32)


def test_the_app_opens_at_the_table_of_a_game_and_a_reload_stays_there():
    game = Game("swedish", ["Åse", "Bo"], top="6s")
    page = Driver(app=busstur.play(game=game).app)
    page.click("Red")
    assert game.step == 1
    query = page.frame["place"]["query"]
    again = Driver(query, app=busstur.play(game=Game()).app, storage=page.storage)
    assert again.page.game.history == game.history


def test_the_table_refuses_to_skip_a_ride_that_a_bot_would_never_finish():
    rules = house_rules(game="ride", length=10, bus_questions=["suit"])
    table = GameTable(Game(rules, [Player(bot="counting")], seed=1))
    with pytest.raises(InputError, match="too many moves"):
        table.skip()
    assert table.step == 0

"""What all the small widgets promise: checked traits that work with the rest of ipywidgets."""

import json
from fractions import Fraction

import numpy as np
import pytest
from ipywidgets import Dropdown, Text, VBox, dlink, interactive, link
from traitlets import TraitError

from busstur import Game, InputError, Player, house_rules, play, read_cards, trainer
from busstur.widgets import CardPicker, GameTable, HandView, OddsView, Quiz, StrategyChart

MAKERS = CardPicker, HandView, OddsView, Quiz, StrategyChart, lambda **k: GameTable(Game(), **k)


@pytest.mark.parametrize("make", MAKERS)
def test_the_state_holds_the_picture_before_any_browser_asks(make, view):
    widget = make()
    assert VBox([widget]).children == (widget,)
    assert json.loads(json.dumps(widget.get_state()))["_frame"]["html"].count("<") > 3
    english = view(widget).frame["html"]
    widget.lang = "NB"
    assert view(widget).frame["language"] == "nb"
    assert view(widget).frame["html"] != english


@pytest.mark.parametrize(
    ("make", "trait"),
    [
        (CardPicker, "value"),
        (HandView, "hand"),
        (OddsView, "hand"),
        (OddsView, "seen"),
        (Quiz, "hand"),
        (StrategyChart, "seen"),
    ],
)
def test_cards_are_taken_as_people_type_them(make, trait):
    wanted = read_cards("4h Qs")
    for typed in "4H, queen of spades", ["4h", wanted[1]], wanted, iter(wanted), "♥4 spar dame":
        assert getattr(make(**{trait: typed}), trait) == wanted
    assert repr(getattr(make(**{trait: "KD"}, lang="nb"), trait)) == "Q♣"


@pytest.mark.parametrize(
    ("make", "trait", "value", "cause"),
    [
        (CardPicker, "value", "1x", "“1x” is not a card"),
        (CardPicker, "value", 7, "“7” is not a card"),
        (CardPicker, "value", "4h 4h", "4♥ is given twice"),
        (CardPicker, "limit", 0, "limit must be from 1 to 52"),
        (lambda: CardPicker(limit=1), "value", "4h 5h", "the limit is 1"),
        (lambda: CardPicker("4h 5h"), "limit", 1, "the limit is 1"),
        (lambda: CardPicker("2h"), "rules", Game(deck=32).rules, "has no 2♥"),
        (HandView, "face_down", "many", "whole number"),
        (HandView, "lang", "fi", "not a choice for lang"),
        (OddsView, "question", "odd", "“odd”"),
        (OddsView, "rules", "danish", "“danish”"),
        (OddsView, "rules", 7, "“7”"),
        (lambda: OddsView(hand="4h"), "seen", "4h", "4♥ is given twice"),
        (lambda: Quiz(seen="4h"), "hand", "4h", "4♥ is given twice"),
        (lambda: GameTable(Game()), "game", "swedish", "Give a busstur.Game"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(make, trait, value, cause):
    widget = make()
    before = getattr(widget, trait), widget._frame["html"]
    with pytest.raises(TraitError, match=cause) as caught:
        setattr(widget, trait, value)
    assert isinstance(caught.value, InputError)
    assert len(caught.value._render_traceback_()) == 2
    assert (getattr(widget, trait), widget._frame["html"]) == before


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: OddsView(hnad="4h"), "OddsView takes no “hnad”"),
        (lambda: OddsView(hand="4h", seen="4h"), "given twice"),
        (lambda: Quiz(hand="4h", seen="4h"), "given twice"),
        (lambda: CardPicker("4h 5h", limit=1), "the limit is 1"),
        (lambda: Quiz(seed=[1]), "seed"),
    ],
)
def test_a_bad_argument_is_named(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


@pytest.mark.parametrize("trait", ["odds", "answered", "best_calls", "answer"])
def test_what_follows_from_the_others_cannot_be_set(trait):
    with pytest.raises(TraitError, match="read-only"):
        setattr(Quiz(), trait, 1)


def test_a_link_carries_a_hand_that_is_still_too_short(view):
    picker, odds = CardPicker(limit=2), OddsView("inside-outside")
    link((picker, "value"), (odds, "hand"))
    taps = view(picker)
    assert "needs 2 more cards" in view(odds).text
    taps.click("4 of hearts")
    assert odds.odds is None
    taps.click("queen of spades")
    assert odds.odds["inside"].win == Fraction(28, 50)
    assert "28 of 50" in view(odds).text
    odds.hand = "2c 3c"
    assert picker.value == read_cards("2c 3c")


def test_plain_widgets_drive_the_small_ones():
    odds, menu, box = OddsView(hand="4h Qs"), Dropdown(options=["suit", "higher-lower"]), Text()
    link((menu, "value"), (odds, "question"))
    dlink((box, "value"), (odds, "seen"))
    menu.value, box.value = "higher-lower", "Kh, Kd"
    assert odds.odds["higher"].win == Fraction(6, 48)


def test_interact_takes_a_picker(view):
    hands, picker = [], CardPicker("4h")
    interactive(lambda hand: hands.append(hand), hand=picker)
    picker.value = "5h"
    assert hands[-1] == read_cards("5h")
    assert view(picker).html.b.text == "hand"


@pytest.mark.parametrize(
    ("make", "trait", "change"),
    [
        (HandView, "hand", lambda widget: setattr(widget, "hand", "4h")),
        (OddsView, "odds", lambda widget: setattr(widget, "hand", "4h")),
        (StrategyChart, "seen", lambda widget: setattr(widget, "seen", "4h")),
        (lambda: Quiz(hand="4h"), "answer", lambda widget: widget.call("Högre")),
        (lambda: GameTable(Game()), "step", lambda widget: widget.play("red")),
    ],
)
def test_interact_takes_the_others_too(make, trait, change):
    given, widget = [], make()
    before = getattr(widget, trait)
    assert widget.value == before
    interactive(lambda value: given.append(value), value=widget)
    change(widget)
    assert given[-1] == getattr(widget, trait) != before


def test_a_change_that_a_linked_widget_refuses_is_taken_back():
    picker, odds, hand = CardPicker("6h"), OddsView(seen="7h"), HandView()
    link((picker, "value"), (hand, "hand"))
    link((picker, "value"), (odds, "hand"))
    with pytest.raises(TraitError, match="7♥ is given twice"):
        picker.value = "7h"
    assert picker.value == hand.hand == odds.hand == read_cards("6h")
    link((odds, "rules"), (CardPicker("2c"), "rules"))
    with pytest.raises(TraitError, match="has no 2♣"):
        odds.rules = house_rules(deck=36)
    assert len(odds.odds.rules.deck) == 52


def test_house_rules_are_keywords_as_elsewhere():
    rules = house_rules("swedish", deck=32, bus_penalty="place")
    options = {"rules": "swedish", "deck": 32, "bus_penalty": "place"}
    assert Quiz(**options).rules == rules
    assert trainer(**options).app.visit.rules == play(**options).app.visit.rules == rules


def test_none_is_the_usual_and_numpy_is_welcome():
    picker = CardPicker(None, limit=None, description=None, rules=None, lang=None)
    assert (picker.limit, picker.description, picker.lang) == (52, "", "en")
    assert OddsView("", "4h").asked == "higher-lower"
    cards, seed = np.array(["4h", "Qs"]), np.int64(1)
    assert Quiz(hand=cards, seed=seed).hand == read_cards("4h Qs")
    assert all([trainer(hand=cards, seed=seed), trainer(seen=cards), play(seed=seed)])
    with pytest.raises(InputError, match="not a choice for lang"):
        play(Game())


def test_a_table_goes_on_between_rounds():
    table = GameTable(Game(players=1, game="ladder", top="6s"))
    table.play("red")
    with pytest.raises(InputError, match="next-round"):
        table.play("red")
    table.play("next-round")
    assert (table.game.round, table.is_over) == (2, False)


def test_a_table_shows_the_moves_before_a_bot_that_fails():
    bot = Player(bot=lambda question, hand, seen: "red")
    table = GameTable(Game(players=[bot, Player()], seed=1))
    with pytest.raises(InputError, match="gave 'red'"):
        table.skip()
    assert table.step == table.game.step > 0


def test_an_observer_finds_the_odds_up_to_date():
    odds, found = OddsView("higher-lower", "6h"), []
    odds.observe(lambda _: found.append(odds.odds["higher"].winning), "hand")
    odds.hand = "Kh"
    assert found == [4]


def test_the_odds_of_a_table_can_be_linked_with_their_stake(view):
    table, coach = GameTable(Game(players=1, game="ride", top="6h 9s")), OddsView(lang="sv")
    dlink((table, "odds"), (coach, "odds"))
    table.play("red")
    assert (coach.hand, coach.odds["higher"].penalties) == (read_cards("6h"), Fraction(19, 51))
    table.play("stop")
    assert "Det finns inget att svara på" in view(coach).text


def test_changes_that_are_held_may_pass_through_a_clash():
    odds = OddsView(hand="4h", seen="5h")
    with odds.hold_trait_notifications():
        odds.hand, odds.seen = "5h", "4h"
    assert (odds.odds.hand, odds.odds.seen) == (read_cards("5h"), read_cards("4h"))


def test_a_fault_in_an_observer_shows_in_the_widget_with_the_users_line(view):
    picker = CardPicker()
    picker.observe(lambda change: change.new[3], "value")
    taps = view(picker)
    taps.click("4 of hearts")
    assert "IndexError" in taps.notice
    assert "change.new[3]" in taps.notice
    with pytest.raises(IndexError):
        picker.value = "5h"
    assert view(picker).html.select("[aria-pressed=true]")[0]["aria-label"] == "5 of hearts"

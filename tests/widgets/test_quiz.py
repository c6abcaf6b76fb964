"""A quiz's end, its question about the chance, its records, and what the browser keeps of them."""

import io
import json
import random
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

from busstur import InputError, call_odds
from busstur.widgets import Quiz
from tests.driver import Driver
from tests.rule_sets import drawn_rules

SAMPLE = Path(__file__).parents[1] / "samples" / "quiz-1.json"


def play(quiz, hands, chance=None):
    for _ in range(hands):
        quiz.call(quiz.odds.question.calls[0], chance)
        quiz.deal()
    return quiz


class Browser:
    """Does what keeping.js does. While it is not `online`, what is sent to it is lost."""

    def __init__(self, storage=()):
        self.storage, self.person, self.online, self.quizzes = dict(storage), None, True, []

    def show(self, quiz):
        quiz.send = lambda message: self._receive(quiz, message)
        self.quizzes.append(quiz)
        self.tell()
        return quiz

    def tell(self, works=True):
        for quiz in self.quizzes:
            start = quiz.get_state()["_prefix"]
            own = {k.removeprefix(start): v for k, v in self.storage.items() if k.startswith(start)}
            said = {"event": "kept", "items": own, "person": self.person, "works": works}
            quiz._handle_custom_msg(said, [])

    def _receive(self, quiz, message):
        if self.online and "keep" in message and message["person"] == self.person:
            start = quiz.get_state()["_prefix"]
            self.storage |= {start + name: text for name, text in message["keep"].items()}


def test_a_record_tells_the_hand_its_odds_and_what_came():
    quiz = Quiz("inside-outside", "4h Qs", "7c 9d", seed=1)
    quiz.call("outside", "1/3")
    [record], card = quiz.records(), quiz.answer.card
    won = not 4 <= card.rank <= 12
    assert record.items() >= {
        "number": 1, "question": "inside-outside", "hand": "4♥ Q♠", "seen": "7♣ 9♦",
        "call": "outside", "is_best": False, "win": 16 / 48, "best_win": 26 / 48,
        "blind_win": 21 / 48, "estimate": 1 / 3, "card": repr(card), "won": won,
        "deck": 52, "ace": "high", "ties": "double",
    }.items()  # fmt: skip
    assert {type(value) for value in record.values()} == {str, int, float, bool}


def test_the_time_runs_from_the_deal_to_the_call(monkeypatch):
    quiz = Quiz(ask_chance=True, hand="6h")
    monkeypatch.setattr("busstur.widgets.quiz.monotonic", lambda: quiz.turn.dealt_at + 4.2)
    quiz.call("higher")
    monkeypatch.undo()
    quiz.estimate(1)
    assert [(each["seconds"], each["estimate"]) for each in quiz.records()] == [(4.2, 1)]


def test_the_quiz_ends_and_goes_on_when_hands_is_raised(view):
    quiz = play(Quiz(hands=3), 5)
    shown = view(quiz)
    assert (quiz.answered, quiz.is_over) == (3, True)
    assert "The quiz is over" in shown.text
    assert "Next hand" not in shown.text
    quiz.hands = 4
    shown.send(event="look")
    shown.click("Next hand")
    assert "Hand 4 of 4" in shown.text
    assert len(play(quiz, 5).records()) == 4
    shown.send(event="look")
    shown.click("Start afresh")
    assert quiz.answered == 4
    shown.click("Start afresh")
    assert (quiz.records(), quiz.best_calls, quiz.is_over, quiz.answer) == ([], 0, False, None)


@pytest.mark.parametrize(
    "given", [{"hands": 0}, {"hands": 2.5}, {"hands": 2001}, {"name": "n" * 61}]
)
def test_impossible_arguments_are_refused(given):
    with pytest.raises(InputError):
        Quiz(**given)


def test_the_chance_is_asked_for_before_anything_shows_it(view):
    quiz = Quiz(hand="6h", ask_chance=True, lang="nb")
    with pytest.raises(InputError, match="Gjett først"):
        quiz.estimate(0.5)
    shown = view(quiz)
    shown.click("Over")
    assert (quiz.answer, quiz.records()) == (None, [])
    assert "51" not in shown.text
    shown.submit(answer="170")
    assert "170" in shown.notice
    assert quiz.answer is None
    shown.submit(answer=" 0,7")
    assert quiz.records()[0]["estimate"] == 0.7
    assert "Du sa 70 %. Den eksakte sjansen er 63 %." in " ".join(shown.text.split())


def test_close_calls_have_one_best_call_that_is_not_obvious():
    hands = play(Quiz("higher-lower", close_calls=True, seed=1), 40).records()
    assert {each["hand"][:-1] for each in hands} == {"6", "7", "9", "10"}


@pytest.mark.parametrize("seed", range(12))
def test_cards_seen_are_dealt_and_recorded_under_any_rules(seed):
    rules = drawn_rules(random.Random(seed))
    quiz = Quiz(rules=rules, deal_seen=True, close_calls=seed % 2 == 0, seed=seed)
    records = play(quiz, 4).records()
    assert len({each["seen"] for each in records}) == 4
    for each in records:
        odds = call_odds(each["question"], each["hand"], each["seen"], rules=rules)
        assert Fraction(each["win"]).limit_denominator(52) == odds[each["call"]].win


def test_pandas_reads_and_pools_files_saved_in_any_language(view):
    tables = []
    for lang, label in ("en", "Save as CSV"), ("nb", "Lagre som CSV"), ("sv", "Spara som CSV"):
        quiz = play(Quiz(lang=lang, deal_seen=True, name="../Åse: 1"), 3, "2/3")
        shown = view(quiz)
        shown.click(label)
        [(name, content)] = shown.downloads.items()
        assert name == f"Åse-1-{quiz.records()[0]['player']}.csv"
        tables.append(pd.read_csv(io.BytesIO(content)))
        pd.testing.assert_frame_equal(tables[-1], pd.DataFrame(quiz.records()))
    pooled = pd.concat([*tables, tables[0]]).drop_duplicates("id")
    assert list(pooled.groupby("player").size()) == [3, 3, 3]


def test_a_restart_keeps_every_answer_once_and_a_seed_goes_on():
    unbroken = play(Browser().show(Quiz(name="lab", seed=1)), 6).records()
    browser = Browser()
    before = play(browser.show(Quiz(name="lab", seed=1)), 3).records()
    again = browser.show(Quiz(name="lab", seed=1, hands=6))
    assert again.records() == before
    assert again.best_calls == sum(each["is_best"] for each in before)
    cards = [
        [(it["hand"], it["card"]) for it in each] for each in (play(again, 9).records(), unbroken)
    ]
    assert cards[0] == cards[1]
    fewer = browser.show(Quiz(name="lab", hands=2))
    assert (fewer.is_over, fewer.records()) == (True, again.records())


def test_answers_join_from_two_tabs_from_before_the_browser_spoke_and_after_a_lost_line():
    browser = Browser()
    first, second = browser.show(Quiz(name="lab")), browser.show(play(Quiz(name="lab"), 1))
    other = browser.show(Quiz(name="lab/2"))
    play(first, 2)
    browser.online = False
    play(second, 3)
    browser.online = True
    browser.tell()
    browser.tell()
    assert first.records() == second.records()
    assert [each["number"] for each in first.records()] == [1, 2, 3, 4, 5, 6]
    assert len({each["player"] for each in first.records()}) == 1
    assert (len(browser.storage), other.answered) == (6, 0)


def test_a_tab_that_was_away_brings_back_nothing_that_was_thrown_away():
    browser = Browser()
    away = play(browser.show(Quiz(name="lab")), 3)
    browser.quizzes.clear()
    quiz = browser.show(Quiz(name="lab"))
    quiz.start_afresh()
    play(quiz, 1)
    assert browser.show(away).records() == quiz.records()
    assert away.answered == 1


def test_the_answers_follow_their_person_and_go_into_a_backup():
    browser = Browser()
    quiz = play(browser.show(Quiz(name="lab")), 2)
    records, app = quiz.records(), Driver("page=saved", storage=browser.storage)
    app.click("Save a backup")
    app.click("Someone else’s turn")
    assert "2 quiz answers" in app.text
    browser.person = browser.storage["person"]
    browser.tell()
    assert quiz.records() == []
    assert not [key for key in browser.storage if "quiz" in key]
    app.upload(*app.downloads.values())
    browser.tell()
    assert quiz.records() == records


def test_users_of_a_hub_who_share_a_browser_have_their_own_answers(monkeypatch):
    browser = Browser()
    for user in "ada", "bo":
        monkeypatch.setenv("JUPYTERHUB_USER", user)
        assert play(browser.show(Quiz(name="lab")), 1).answered == 1


def test_the_quiz_says_when_the_browser_cannot_save(view):
    browser = Browser()
    quiz = play(browser.show(Quiz(name="lab")), 1)
    browser.tell(works=False)
    assert "cannot keep your answers" in view(quiz).notice


def test_version_1_opens_and_damage_beside_it_is_left_alone():
    stored = json.loads(SAMPLE.read_text(encoding="utf-8")) | {"quiz.1.lab/x": '{"win": 7'}
    browser = Browser(stored)
    records = browser.show(Quiz(name="lab")).records()
    assert [(each["hand"], each["call"], each["estimate"]) for each in records] == [
        ("6♥", "higher", 0.6),
        ("4♥ Q♠", "outside", None),
    ]
    assert browser.storage == stored

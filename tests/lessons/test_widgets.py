from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from busstur.base.i18n import ENGLISH, Translator
from busstur.lessons import bluffing, counting, party, playing, racing, spread, trees, trials
from busstur.lessons.advice import Claim, FolkAdvice
from busstur.lessons.experiment import Experiment
from busstur.lessons.outcome_view import OutcomePage
from busstur.lessons.prediction import LessonPrediction, Predict, PredictAndTry
from busstur.school.codes import new_class_code
from busstur.school.coding.race import race
from busstur.simulate.estimates import Mean
from busstur.ui.app import App
from tests.driver import Driver


def driver(page, *args, query=""):
    return Driver(query, app=App(only=lambda visit: page(visit, *args), lang="en", seed=3))


@pytest.mark.parametrize(
    ("trial", "exact"),
    [
        (trials.one_call("higher-lower", "higher", 5), "36/51"),
        (trials.one_call("colour", "red"), "1/2"),
        (trials.one_question("higher-lower", "guess"), "8/17"),
        (trials.one_question("inside-outside", "counting"), "296/425"),
        (trials.one_question("suit", "counting", 8), "0.337552"),
        (trials.after_right_calls(2), "197/300"),
        (trials.whole_row(4), "788/12495"),
        (trials.penalties("basic", "double"), "3527/650"),
        (trials.black_after_reds(3, put_back=False), "5/7"),
        (trials.black_after_reds(3, put_back=True), "1/2"),
        (bluffing.true_claims(), "0.385684"),
    ],
)
def test_each_trial_closes_in_on_its_exact_value(trial, exact):
    assert float(trial.exact) == pytest.approx(float(Fraction(exact)), abs=1e-6)
    rng, mean = Random(1), Mean()
    mean.add([trial.run(rng) for _ in range(6000)])
    assert abs(mean.mean - trial.exact) < 4 * (mean.variance / mean.trials) ** 0.5


def test_a_large_run_comes_in_steps():
    page = driver(Experiment, trials.one_call("colour", "red"))
    page.click("+1,000")
    assert "Trials: 500" in page.text
    page.act("[data-after]")
    assert page.announced[-1].startswith("After 1,000 trials: Red")
    assert not page.html.select("[data-after]")


def test_counting_keeps_the_lessons_rules_and_ignores_a_bad_slider_value():
    page = driver(counting.CardCount, "higher-lower", 5, query="?rules=swedish&ace=low")
    page.act("input", "99")
    assert "36 / 51 ≈ 70.6%" in page.text
    page.act("input", "14")
    page.click("Lower")
    assert "48 / 51" in page.text


def test_the_expected_value_is_the_sum_of_its_rows():
    page = driver(counting.Worth, "higher-lower", 5)
    assert "Loses 2 12 / 51 24 / 51 Ties 4 3 / 51 12 / 51" in page.text
    assert "36 / 51 ≈ 0.71" in page.text
    page.act("input", "14")
    page.click("Plain miss")
    assert "102 / 51 = 2.00" in page.text


def test_the_grid_counts_squares_and_draws():
    page = driver(counting.GapGrid)
    page.act("input", "0")
    assert "13 squares, which hold 156 of the 2,652" in page.text
    assert len(page.html.select(".marked")) == 13


def test_the_trees_multiply_out():
    page = driver(trees.TwoDraws)
    assert "20/90" in page.text
    page.click("With replacement")
    assert page.text.count("25/100") == 4
    assert "2.33%, or about 1 in 43" in driver(trees.BusTree).text
    assert "claims 619 times, and 239" in driver(bluffing.Bayes).text


@pytest.mark.parametrize(("hands", "cards"), [(playing.SmallDeck, 10), (playing.WholeDeck, 51)])
def test_a_deck_is_played_to_its_end_and_then_begins_again(hands, cards):
    page = driver(hands)
    for _ in range(cards + 1):
        page.act(".calls button")
        page.click("Next card")
    assert len({answer.card for answer in page.page.answers[:cards]}) == cards
    assert len(page.html.select(".others .card")) == 1


def test_a_ride_restarts_after_a_miss_and_ends_with_six_right():
    ride = driver(playing.Ride).page
    attempts = []
    while len(attempts) < 100:
        ride.call(ride.odds.best[0])
        if ride.is_off:
            assert ride.result(ride.answer)[0] == "You got off the bus!"
            attempts.append(ride.attempt)
        ride.go_on()
    assert sum(attempts) == 100 + sum(answer.outcome != "win" for answer in ride.answers)
    assert sum(attempts) / 100 == pytest.approx(1 / 0.0233096725, rel=0.3)


def test_a_called_claim_costs_whoever_was_wrong_two():
    page = driver(bluffing.Claims)
    for _ in range(12):
        page.click("You are bluffing")
        page.click("Next hand")
    assert (page.page.yours, page.page.theirs) == (2 * page.page.true, 24 - 2 * page.page.true)


def test_skill_wins_long_matches():
    assert spread.matches("counting", 20, 1).mean() / 20 == pytest.approx(170873 / 31850, rel=0.02)
    page = driver(spread.Duel)
    page.click("50")
    assert (page.page.totals["counting"] < page.page.totals["guess"]).mean() > 0.95


def test_the_bots_and_a_built_strategy_score_as_theory_says():
    assert racing.bot_score("guess").value == pytest.approx(51 * 8 / 17, abs=0.5)
    assert racing.bot_score("basic").value == pytest.approx(51 * 160 / 221, abs=0.5)
    counted = racing.pupil_score(racing.built_strategy(2, 51))
    assert counted.value == pytest.approx(racing.bot_score("counting").value, abs=0.25)
    page = driver(racing.Builder)
    page.click("Race the bots")
    assert "beat 1 of 3 bots" in page.text
    page.act("input", "8")
    assert "of 3 bots" not in page.text


@pytest.mark.parametrize(
    ("limit", "count_from", "beaten", "level"),
    [(8, 51, 2, "Counting"), (8, 0, 1, "Simple rule"), (9, 0, 1, "Simple rule"), (8, 5, 2, None)],
)
def test_a_difference_that_may_be_luck_is_level(limit, count_from, beaten, level):
    page = driver(OutcomePage, race(ENGLISH, racing.built_strategy(limit, count_from)))
    assert f"beat {beaten} of 3 bots" in page.text
    assert f"level with {level}:" in page.text if level else "level" not in page.text


@pytest.mark.parametrize(
    ("widget", "name", "shown"),
    [
        ((Experiment, trials.one_call("colour", "red")), "+10", "Trials: 100"),
        ((party.Wheel,), "Spin the wheel", " of 10 "),
        ((party.Impostor,), "2", " of 10 "),
        ((party.Bomb,), "Wait", " of 1 "),
    ],
)
def test_quick_taps_all_count(widget, name, shown):
    page = driver(*widget)
    tap = page.message_for(page.control(name))
    for _ in range(10):
        page.send(**tap)
    assert shown in page.text


def test_a_bomb_that_has_gone_off_has_no_chance_of_a_bang():
    page = driver(party.Bomb)
    while "Bang!" not in page.text:
        assert "The chance of a bang" in page.text
        page.click("Wait")
    assert "The chance of a bang" not in page.text


def test_a_pupils_function_may_answer_in_any_language_and_cannot_spoil_the_deck():
    def greedy(card, left):
        left.clear()
        return " Högre" if card < 8 else "UNDER"

    assert racing.pupil_score(greedy) == racing.pupil_score(racing.built_strategy(8, 0))


def test_a_function_that_returns_nothing_is_told_so():
    page = driver(OutcomePage, race(Translator("nb"), lambda card, left: None))
    assert 'må returnere "over" eller "under"' in page.text


def test_a_claim_is_judged_then_tested_then_revealed():
    claim = Claim("Even.", "false", "Never.", "Count.", lambda visit: counting.GapGrid(visit))
    page = driver(FolkAdvice, "x.", [claim, claim])
    assert "squares" not in page.text
    page.click("It holds")
    assert "squares" in page.text
    assert "Never." not in page.text
    page.click("Show the verdict")
    assert "You predicted: It holds. The answer: It does not hold. Never." in page.text
    page.click("Next claim")
    assert page.control("It partly holds")


def test_a_claims_exact_value_is_hidden_until_the_verdict():
    claim = Claim("6%.", "true", "So.", "Run.", lambda v: Experiment(v, trials.whole_row(4)))
    page = driver(FolkAdvice, "x.", [claim])
    page.click("It holds")
    assert "6.3%" not in page.text
    page.click("Show the verdict")
    assert "6.3%" in page.text


def test_the_party_games_odds():
    assert party.wheel_chance(10) == Fraction(47, 200)
    assert [party.bomb_next(s) for s in (5, 15, 35, 40)] == [0, Fraction(1, 6), Fraction(1, 2), 1]
    assert [6 * party.bomb_chance(4, seat) for seat in range(4)] == [2, 1, 1, 2]
    assert [party.accusing_chance(n) for n in (7, 8)] == [Fraction(1, 6), Fraction(2, 7)]


@pytest.mark.parametrize("players", [3, 8, 20])
@pytest.mark.parametrize("game", [party.Wheel, party.Bomb, party.Impostor])
def test_a_party_game_played_or_simulated_agrees_with_its_odds(game, players):
    page = driver(game).page
    page.set("players", players)
    for _ in range(4):
        page.play_many()
    assert page.hits / page.games == pytest.approx(float(page.exact()), abs=0.03)
    page.set("players", players)
    while page.games < 1500:
        if game is party.Bomb:
            page.start() if page.result else page.wait()
        else:
            page.spin() if game is party.Wheel else page.accuse(players - 1)
    assert page.hits / page.games == pytest.approx(float(page.exact()), abs=0.05)


def test_the_list_of_lessons_keeps_the_query_but_not_the_token():
    page = Driver("?page=lessons&lang=sv&rules=swedish&class=1&token=secret")
    links = [link["href"] for link in page.html.select(".lessons li a")]
    assert len(links) == 11
    assert links[0] == "lessons/sv/01-chance.ipynb?lang=sv&class=1&rules=swedish"
    page = Driver("?page=lessons&lang=sv")
    page.click("Öppna lärarsidan")
    assert page.frame["place"]["page"] == "teacher"


def test_each_question_has_its_own_tally():
    page = driver(playing.Compared, "colour", "higher-lower")
    for _ in range(3):
        page.act(".calls button")
        page.click("Next card")
    assert [figure.text[-4:] for figure in page.html.select(".stats dd")] == ["of 2", "of 1"]


def test_the_labels_of_a_fork_stand_apart():
    page = driver(trees.TwoDraws)
    page.click("52")
    places = sorted(
        float(label["x"]) for label in page.html.select(".chance") if "51" in label.text
    )
    assert len(places) == 4
    assert min(right - left for left, right in pairwise(places)) > 55


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("", []),
        ("?ties=snap", []),
        ("?ace=low", ["ace is high"]),
        ("?rules=swedish", ["same rank is a miss"]),
        ("?rules=swedish&ace=low", ["ace is high", "same rank is a miss"]),
    ],
)
def test_a_lesson_says_where_the_pupils_rules_differ(query, told):
    openings = [
        driver(Predict, LessonPrediction("x.p", "?", ["A", "B"], 0, "So."), query=query),
        driver(FolkAdvice, "x.", [Claim("Even.", "false", "Never.", "Count.")], query=query),
    ]
    for page in openings:
        assert [
            each for each in ("ace is high", "same rank is a miss") if each in page.text
        ] == told


def test_a_party_game_opens_when_its_prediction_is_locked():
    page = driver(
        PredictAndTry, LessonPrediction("x.p", "?", ["Up", "Down"], 1, "So."), party.Wheel
    )
    assert "Exact value" not in page.text
    page.click("Up")
    page.click("Lock my prediction")
    page.click("Spin the wheel")
    assert ("7/24" in page.text, "So." in page.text) == (True, False)
    page.click("Check my prediction")
    assert "You predicted: Up. The answer: Down. So." in page.text
    for name in "Remove the prediction", "Down", "Lock my prediction":
        page.click(name)
    assert "So." not in page.text


def test_a_pupil_finds_the_class_from_the_list_of_lessons():
    page = Driver("?page=lessons")
    page.click("Join with a class code")
    code = new_class_code(page.app.visit.rules)
    page.submit(code=code)
    page.click("Lessons")
    page.click("Back to your class")
    assert f"Class {code}" in page.text

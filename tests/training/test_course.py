import random
from collections import Counter
from fractions import Fraction

import pytest

from benchmarks import learners
from busstur import call_odds
from busstur.base.i18n import ENGLISH
from busstur.cards import card_set
from busstur.rules import NORWEGIAN, PRESETS, house_rules
from busstur.rules.strategies import strategy_calls
from busstur.training import course, drills
from busstur.training.course_rules import course_rules
from busstur.training.entries import answer_entry, game_mistake_entry
from busstur.training.progress import Progress
from busstur.training.recipes import RECIPES, bus, lookalike, reversal
from busstur.training.schedule import days_to_review
from busstur.training.tallies import combine
from busstur.training.tasks import CallTask, ClaimTask, LayTask, judge, options, skill_shown
from busstur.ui.course.teachings import lesson

DAY = 86_400
HAVE_SUIT_FOURTH = PRESETS["dutch"].questions.asked
VARIANTS = [
    course_rules(rules)
    for rules in (
        *PRESETS.values(),
        house_rules(ace="low", ties="snap"),
        house_rules("swedish", ace="low", ties="inclusive"),
        house_rules(deck=32, ace="low", bus="line"),
        house_rules("dutch", deck=36, ties="inclusive", pyramid="bluff", rows=6),
        house_rules(pyramid="bluff", rows=3, restart="keep", length=10),
        house_rules(pyramid="lay", worths=[1, 8, 8], restart="discard", growing=True),
        house_rules("swedish", rows=7, top_stake=100, bus="row", bus_questions=["have-suit"]),
        house_rules(game="ride", length=1),
    )
]
# Gifts are the same under all rules, and have tests of their own.
ALL_RECIPES = list(
    dict.fromkeys(
        recipe
        for name, each in [*RECIPES.items(), *course.STAGES.items()]
        for recipe in each
        if name != course.GIVING
    )
)


def calls_by(strategy, odds):
    unseen = card_set(card for card in odds.rules.deck.cards if card not in odds.hand + odds.seen)
    return strategy_calls(strategy, odds.question, odds.hand, unseen, odds.rules.ranking)


def after(answers, now=0):
    tallies = {}
    for day, odds, call in answers:
        entry = answer_entry(Progress(tallies, (day + 1) * DAY), judge(CallTask(odds), call))
        tallies = combine([tallies, entry])
    return Progress(tallies, (now + 1) * DAY)


@pytest.mark.parametrize("rules", VARIANTS)
def test_counting_is_never_marked_wrong_and_every_hand_is_legal(rules):
    rng = random.Random(1)
    for task in (recipe(rules, rng) for recipe in ALL_RECIPES * 4):
        if isinstance(task, CallTask):
            assert task.odds.rules.ranking == rules.ranking
            [call] = calls_by("counting", task.odds)
            assert judge(task, call).right
        if isinstance(task, LayTask | ClaimTask):
            cards = task.hand + task.turned + getattr(task, "remembered", ())
            assert len(set(cards) & set(rules.deck.cards)) == len(cards)
            assert len(task.turned) <= len(task.pyramid.worths)
        if isinstance(task, ClaimTask):
            rank = task.turned[-1].rank
            theirs = any(card.rank == rank for card in task.remembered)
            assert theirs or sum(card.rank == rank for card in cards) == 4
            assert judge(task, "accept" if theirs else "challenge").right


def right_shares(seed, rules, choices):
    """For each task of a final test, the chance that a pick among `choices` is right."""
    run = course.Run(course.FINAL, seed)
    while not run.is_over:
        task = run.task(rules)
        picks = choices(task)
        yield Fraction(sum(judge(task, pick).right for pick in picks), len(picks))
        run = run.after(True)


def chance_to_pass(shares):
    scores = Counter({0: Fraction(1)})
    for share in shares:
        right = Counter({score + 1: chance * share for score, chance in scores.items()})
        scores = right + Counter({score: chance * (1 - share) for score, chance in scores.items()})
    return sum(chance for score, chance in scores.items() if score >= course.pass_mark())


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_guesser_passes_less_than_once_in_a_hundred(rules):
    shares = list(right_shares(1, rules, lambda task: options(task) or list(map(str, range(17)))))
    assert max(shares) <= Fraction(1, 2)
    assert 0 < chance_to_pass(shares) < Fraction(1, 100)


def test_the_pass_mark():
    assert course.pass_mark() == 15
    assert course.chance_by_guessing(15, 18) == Fraction(816 + 153 + 18 + 1, 2**18)


@pytest.mark.parametrize("preset", ["norwegian", "german"])
def test_the_simple_rule_alone_cannot_pass(preset):
    def simple(task):
        return calls_by("basic", task.odds) if isinstance(task, CallTask) else options(task)

    assert chance_to_pass(right_shares(2, course_rules(PRESETS[preset]), simple)) == 0


def test_a_reversal_goes_against_the_simple_rule():
    rng = random.Random(1)
    for odds in (reversal(NORWEGIAN, rng).odds for _ in range(20)):
        assert not set(calls_by("basic", odds)) & set(calls_by("counting", odds))


def test_a_row_that_asks_for_a_suit_early_leaves_a_guesser_even_odds_at_best():
    rules, rng = house_rules(length=3, bus_questions=["suit"]), random.Random(1)
    assert {len(bus(rules, rng).odds.best) for _ in range(10)} == {2}


def test_a_step_needs_an_unbroken_run():
    run = course.Run("gap", 1, (True,) * 4 + (False,) + (True,) * 4)
    assert (run.place, run.is_over, run.after(True).is_over) == (4, False, True)


def test_a_lookalike_keeps_the_ranks_and_the_lesson():
    missed, rng = call_odds("inside-outside", "4h 9s"), random.Random(1)
    hands = {lookalike(missed, NORWEGIAN, rng).odds.hand for _ in range(20)}
    assert len(hands) > 5
    assert {tuple(sorted(card.rank for card in hand)) for hand in hands} == {(4, 9)}


def test_a_mistake_has_no_lookalike_where_its_ranks_are_another_problem():
    missed = call_odds("higher-lower", "9h", deck=32)
    assert lookalike(missed, NORWEGIAN, random.Random(1)) is None


def test_the_drill_turns_to_the_weak_skill():
    progress, rng = (
        after([(0, call_odds("inside-outside", "4h 9s"), "inside")] * 3),
        random.Random(1),
    )
    skills = Counter(
        skill_shown(drills.adaptive_task(progress, NORWEGIAN, rng)) for _ in range(200)
    )
    assert drills.most_needed(progress) == "gap"
    assert skills["gap"] > 100
    assert set(skills) == set(drills.CORE)


def test_a_mistake_in_a_game_comes_back_in_the_drill():
    entry = game_mistake_entry(Progress({}, DAY), call_odds("higher-lower", "Kh"), "higher")
    progress, rng = Progress(entry, DAY), random.Random(1)
    hands = [drills.adaptive_task(progress, NORWEGIAN, rng).odds.hand for _ in range(100)]
    assert sum([card.rank for card in hand] == [13] for hand in hands) >= 4


def test_obvious_calls_earn_no_mastery_and_stay_out_of_the_losses():
    progress = after([(0, call_odds("higher-lower", "Kh"), "lower")] * 10)
    assert (progress.answered, progress.recent("pivot")) == (10, [])
    assert list(progress.losses("selected")) == []


def test_losses_are_expected_penalties_per_decision():
    nine = call_odds("higher-lower", "9h")
    [loss] = after([(0, nine, "higher"), (0, nine, "lower")]).losses("selected")
    assert loss.each == pytest.approx(2 * 8 / 51 / 2, abs=1e-4)


def test_reviews_spread_out_and_a_bad_day_brings_them_back():
    nine = call_odds("higher-lower", "9h")
    answers, day, waits = [], 0, []
    for call in "lower", "lower", "lower", "higher":
        answers += [(day, nine, call)] * 3
        waits.append(days_to_review(after(answers, day), "pivot"))
        day += waits[-1]
    assert 0 < waits[0] < waits[1] < waits[2]
    assert waits[3] < waits[1]
    assert days_to_review(after(answers, day), "pivot") == 0
    assert days_to_review(after(answers, day), "gap") is None


@pytest.mark.parametrize(
    "misconception", [learners.gap_of_five_is_even, learners.never_counts_ranks]
)
def test_simulated_misconceptions_are_exposed_in_half_the_hands(misconception):
    adaptive = learners.measure(misconception, drills.adaptive_task, 15)
    assert 2 * sum(adaptive) < sum(learners.measure(misconception, learners.random_task, 15))


@pytest.mark.parametrize(
    ("step", "options", "words"),
    [
        ("pivot", {}, "below 8"),
        ("pivot", {"ace": "low"}, "below 7"),
        ("gap", {}, "gap is 7 or more"),
        ("gap", {}, "J\xa0=\xa011, Q\xa0=\xa012, K\xa0=\xa013 and A\xa0=\xa014."),
        ("gap", {"ace": "low"}, "Count A\xa0=\xa01, J"),
        ("ties", {}, "costs 4 on the first and 6 on the second"),
        ("ties", {"ties": "redraw"}, "costs nothing"),
        ("counting", {}, "gap of 6 or 7, the lead is just 4 cards"),
        ("bus", {}, "2.15% by the simple rule"),
        ("bus", {"bus": "pyramid"}, "14.5%"),
        ("pyramids", {"pyramid": "bluff"}, "call 1/3"),
        ("pyramids", {"pyramid": "lay", "rows": 3}, "Always lay"),
        # Of 31 cards, a ten has 12 below and 16 above, and a jack the reverse.
        ("pivot", {"deck": 32}, "including 10, and lower from jack up"),
        ("counting", {"deck": 32}, "the lead is 4 on 10 and 4 on jack"),
        ("pivot", {"deck": 32, "ties": "inclusive"}, "the lead is 7 on 10 and 1 on jack"),
        ("pivot", {"deck": 36, "ace": "low"}, "below 9"),
        ("gap", {"deck": 32}, "gap is 5 or more"),
        ("gap", {"deck": 32}, "A gap of 4 is a coin toss"),
        ("gap", {"deck": 32, "ace": "low"}, "Count A\xa0=\xa06, J\xa0=\xa011"),
        ("gap", {"deck": 32, "ties": "inclusive"}, "gap is 4 or more"),
        ("ties", {"ties": "inclusive"}, "higher up to 3 more cards, and inside up to 6"),
        ("suits", {"questions": HAVE_SUIT_FOURTH}, "With 2 suits, yes has 23 cards and no has 26"),
        ("bus", {"bus": "pyramid", "bus-rows": [1, 2, 1], "stop-from": "ten"}, "succeeds 22.4%"),
        ("bus", {"bus": "line", "deck": 36}, "16 of the 36"),
        ("bus", {"bus": "line"}, "A ride costs 22.4"),
        ("bus", {"length": 3, "bus-questions": ["colour"]}, "12.50% by guessing"),
    ],
)
def test_lessons_are_computed_for_the_rules(step, options, words):
    rule, why, *_ = lesson(ENGLISH, step, course_rules(house_rules(**options)))
    assert words in " ".join([rule, *why])

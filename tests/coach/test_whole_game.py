"""Advice on the moves that are not calls."""

import random
from fractions import Fraction

import pytest

from busstur import DECK, Game, InputError, Player, hint, lay_risk, read_cards, review, risk_curve
from busstur.base.quantity import Estimate, Exact
from busstur.bots.playing import bot_move
from busstur.coach.advice import advise, bears_on_round, warning
from busstur.engine import Move
from busstur.engine.moves import ACCEPT, CHALLENGE, LAY, PASS
from busstur.odds.tie_break import tie_break_risks
from busstur.rules.table import table_sizes
from tests.engine.tables import HANDS, play, play_until, pyramid_game
from tests.rule_sets import drawn_rules

WRONG = "black", "lower", "outside", "clubs"
RIDE = Fraction(1227124979, 29286541)


def last_to_play(*moves):
    """Seat 0 has taken 10 and seat 1 has 3. Seat 2 holds a five, a nine and a seven in turn."""
    game = Game(players=3, top="5h 9h 7h 2s 5d 9d 7d 3s 5c 9c 7c")
    play(game, *WRONG, "black", "lower", "inside", "give 2 3", "spades", "give 2 4")
    return play(game, *moves)


def test_a_gift_before_the_last_card_is_solved_exactly():
    game = last_to_play("red", "lower", "inside")
    assert [score.total for score in game.scores] == [10, 3, 10]
    advice = hint(game)
    left = set(DECK) - set(read_cards("5h 9h 7h 2s 5d 9d 7d 3s 5c 9c 7c"))
    miss = 1 - Fraction(sum(card.suit == "spades" for card in left), len(left))
    # Only a miss of 4 puts seat 2 in danger, and no gift of 3 lifts anyone past 14.
    assert {each.risk for each in advice.prospects.values()} == {Exact(miss)}
    in_all = advice.prospects[Move("give", 0, 3)].penalties
    assert in_all.value == pytest.approx(10 + miss * (4 + RIDE))
    assert not any(map(advice.is_mistake, game.turn.moves))


def test_the_last_gift_decides_who_rides():
    game = Game(players=3, top="5h 9h 7h 2s 5d 9d 7d 3s 5c 9c 7c 4s")
    play(game, *WRONG, "black", "lower", "inside", "give 2 3", "spades", "give 2 4")
    advice = hint(play(game, "red", "lower", "outside", "spades"))
    assert [score.total for score in game.scores] == [10, 3, 13]
    risks = {str(move): each.risk.fraction for move, each in advice.prospects.items()}
    assert [risks[f"give 1 {n}"] for n in (1, 2, 4)] == [Fraction(25, 51), 1, 1]
    assert (str(advice.best[0]), risks["give 0 4"], risks["give 0 1"]) == ("give 0 4", 0, 0)
    assert advice.costs[Move("give", 1, 4)] == pytest.approx(RIDE)
    assert warning(game, "give 1 4") is not None


def test_a_difference_within_the_margin_is_no_mistake():
    # Seats 0 and 1 have finished level, so it is all one which of them gets the gift.
    game = Game(players=5, top="5h 9h 7h 2s 5d 9d 7d 3s 5c")
    advice = hint(play(game, *WRONG, *WRONG, "black"))
    first, second = (advice.prospects[Move("give", seat, 1)] for seat in (0, 1))
    assert isinstance(first.risk, Estimate)
    assert first.risk.low < second.risk.value < first.risk.high
    assert not advice.is_mistake(Move("give", 0, 1))
    assert not advice.is_mistake(Move("give", 1, 1))
    for move, each in advice.prospects.items():
        within = not each.added_risk.is_clear and not each.added_penalties.is_clear
        assert not (within and advice.is_mistake(move))


def test_common_cards_make_the_margin_narrower_than_the_risks_own():
    advice = hint(play(Game(players=4, top="5h"), "red"))
    for each in advice.prospects.values():
        assert each.added_risk.margin < 2 * (each.risk.high - each.risk.value)


def test_the_coach_recalls_that_a_low_hand_has_no_king():
    game = play(pyramid_game("bluff", ["2h 3h 4h 5h", "2d 7d 8c 9s"], "Ks"), "claim 1")
    advice = hint(game)
    assert (advice.best, advice.claim_is_true) == ((CHALLENGE,), 0)
    assert advice.is_mistake(ACCEPT)
    assert advice.costs[ACCEPT] == 1
    assert bot_move(game, Player(bot="expert", memory=0)) == CHALLENGE


def test_where_penalties_pick_the_driver_an_answer_is_played_out():
    hands = ["2h 3h 4h 5h", "2d 7d 8c 9s"]
    advice = hint(play(pyramid_game("bluff", hands, "Ks", driver="most-penalties"), "claim 1"))
    assert (advice.objective, advice.best) == ("round", (CHALLENGE,))


def test_a_bluff_that_is_caught_by_memory_is_no_bad_luck():
    game = pyramid_game("bluff", ["2h 3h 4h 5h", "2d 7d 8c 9s"], "Ks")
    before = review(game).split(0)
    after = review(play(game, "claim 1", "challenge")).split(0)
    assert (after.penalties, after.luck) == (before.penalties + 2, before.luck)


def test_a_bluff_from_a_secret_hand_is_expected_to_be_called_one_time_in_three():
    game = Game(players=2, questions=[], deal=2, pyramid="bluff", top="2h 3h 4h 5h Ks", seed=1)
    split = review(play(game, "claim 1", "challenge")).split(0)
    assert (split.penalties, split.luck) == (2, 2 - Fraction(2, 3))


def test_a_review_takes_one_round_and_refuses_a_round_or_a_seat_that_is_not_there():
    game = last_to_play()
    assert len(review(game, 1).decisions) == len(review(game).decisions) > 0
    with pytest.raises(InputError, match="round must be from 1 to 1, not 7"):
        review(game, [7])
    with pytest.raises(InputError, match="seat must be a whole number"):
        review(game).skill("Åse")


def test_the_coach_recalls_that_a_claim_is_true():
    game = play(pyramid_game("bluff", ["2h 3h 4h Kh", "2d 7d 8c 9s"], "Ks"), "claim 1")
    assert (hint(game).best, hint(game).claim_is_true) == ((ACCEPT,), 1)
    assert bot_move(game, Player(bot="expert")) == ACCEPT


def test_holding_a_card_is_a_mistake():
    game = pyramid_game("lay", HANDS, "5d")
    advice = hint(game)
    assert (advice.best, advice.is_mistake(PASS)) == ((LAY,), True)
    assert bot_move(game, Player(bot="expert")) == LAY


NINE_CARDS = "Kh 4c 2d 9c 9d Ks 3s 5h Kd"
SHORT_BUS = {"bus": "line", "length": 3}


@pytest.mark.parametrize(
    ("options", "how"),
    [
        ({"players": 4}, "estimate"),
        ({"players": 3, "driver": "most-penalties"}, "estimate"),
        (
            {"players": 2, "questions": [], "deal": 1, "rows": 3, "deck": NINE_CARDS, **SHORT_BUS},
            "exact",
        ),
    ],
)
def test_lay_risk_gives_the_coachs_figures(options, how):
    game = Game("swedish", seed=1, **options)
    while LAY not in game.legal_moves:
        game.play(game.legal_moves[0])
    risk, prospects = lay_risk(game), hint(game).prospects
    assert (risk.lay, risk.hold, risk.lay.how) == (prospects[LAY].risk, prospects[PASS].risk, how)
    assert risk.added.value == pytest.approx(risk.hold.value - risk.lay.value)
    sampled = lay_risk(game, trials=10_000, seed=1)
    assert sampled.hold.trials == 10_000
    assert sampled.hold.value == pytest.approx(risk.hold.value, abs=0.03)


def test_whom_to_give_to_is_free_where_cards_pick_the_driver():
    game = play(pyramid_game("lay", [*HANDS, "7h 7d 8c 8s"], "5d"), "lay")
    advice = hint(game)
    assert len({each.risk for each in advice.prospects.values()}) == 1
    assert not any(map(advice.is_mistake, game.turn.moves))


def test_the_last_vote_is_solved():
    game = play(play_until(Game(players=4, driver="vote", seed=1), "driver"), "vote 3", "vote 2")
    advice = hint(play(game, "vote 1"))
    risks = [advice.prospects[Move("vote", seat)].risk for seat in range(3)]
    assert risks == [Exact(tie_break_risks(4, 52)[3]), Exact(Fraction(0)), Exact(Fraction(0))]
    assert Move("vote", 0) in [each.move for each in review(play(game, "vote 0")).mistakes(3)]


def test_there_is_no_advice_where_there_is_one_player_to_give_to_or_no_bus():
    assert hint(play(Game(players=2, top="5h 9h"), "black", "higher")) is None
    assert hint(play(Game(players=3, game="pub", top="5h"), "red")) is None


@pytest.mark.parametrize("pyramid", ["lay", "bluff"])
def test_permuting_hidden_cards_changes_no_advice(pyramid):
    def at_the_first_choice(others, below):
        top = f"Kh 4c {others} Ks {below}"
        options = {"pyramid": pyramid, "driver": "most-penalties", "rows": 3}
        game = Game(players=3, questions=[], deal=2, top=top, seed=1, **options)
        said = [hint(game).records(), bot_move(game, Player(bot="expert"))]
        game.play("lay" if pyramid == "lay" else "claim 1")
        return said, risk_curve(game).records()

    assert at_the_first_choice("2s 9c Kd Kc", "4d 4s") == at_the_first_choice(
        "2s 9c 4d 7c", "Kd 8s"
    )


def test_any_rules_get_advice_an_expert_and_a_curve():
    judged = set()
    for seed in range(25):
        rng = random.Random(seed)
        rules = drawn_rules(rng, game="full")
        game = Game(rules, rng.choice(table_sizes(rules)[:4]), seed=seed)
        while game.phase != "bus":
            turn = game.turn
            if bears_on_round(turn, rules) and (rng.random() < 0.1 or turn.kind not in judged):
                advice = advise(game.view(turn.seat), effort=0)
                assert set(advice.costs) == set(turn.moves)
                assert advice.best
                assert not any(map(advice.is_mistake, advice.best))
                judged.add(turn.kind)
            expert = rng.random() < 0.5
            game.play(bot_move(game, Player(bot="expert")) if expert else rng.choice(turn.moves))
        moments = risk_curve(game).moments
        for moment in rng.sample(moments, min(3, len(moments))):
            assert sum(map(float, moment.risks)) == pytest.approx(rules.bus.drivers)
        assert {seat for seat, risk in enumerate(moments[-1].risks) if risk.value} == {
            *game.drivers
        }
    assert judged == {"give", "lay", "claim", "answer", "vote"}

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import pytest

from busstur import Companion, Game, call_odds, hint, load_rules, review, simulate_bus
from busstur.base.quantity import Estimate, Exact, Solved
from busstur.base.result_html import MOST_ROWS
from busstur.base.results import Result, figure_rows
from busstur.simulate.skill import SkillShare

ROUGH = Estimate(0.5, 0.4, 0.6, 1000)


@dataclass
class Listed(Result):
    rows: object

    def _rows(self):
        return self.rows


def cells(result):
    """The text of each cell in the notebook's table, by row."""
    rows = re.findall(r"<tr>(.*?)</tr>", result._repr_html_())
    return [
        [re.sub("<.*?>", "", cell) for cell in re.findall(r"<t[hd] .*?>(.*?)</t[hd]>", row)]
        for row in rows
    ]


def plain_records(result):
    records = result.records()
    kinds = {type(cell) for record in records for cell in record.values()}
    # Where some rows are exact and others simulated, each lacks the other's columns.
    mixed = len({record.get("how") for record in records}) > 1
    assert kinds <= {str, int, float, bool, *([type(None)] if mixed else [])}
    return records


def test_records_and_the_table_tell_exact_from_simulated():
    figures = {"a": Exact(Fraction(1, 4)), "b": Solved(30), "c": ROUGH, "absent": None}
    result = Listed(figure_rows(figures, seat=1))
    assert {tuple(record) for record in result.records()} == {
        ("seat", "figure", "value", "how", "exact", "low", "high", "trials")
    }
    assert [list(record.values()) for record in result.records()] == [
        [1, "a", 0.25, "exact", "1/4", None, None, None],
        [1, "b", 30.0, "computed", None, None, None, None],
        [1, "c", 0.5, "estimate", None, 0.4, 0.6, 1000],
    ]
    assert cells(result) == [
        ["seat", "figure", "value", "how"],
        ["1", "a", "0.25 (1/4)", "exact"],
        ["1", "b", "30", "computed"],
        ["1", "c", "≈ 0.5 (0.4 to 0.6)", "estimate (95% interval, 1,000 trials)"],
    ]


def test_a_row_with_any_estimate_is_an_estimate():
    (record,) = Listed([{"win": Fraction(1, 2), "cost": ROUGH}]).records()
    assert (record["how"], record["win_exact"], record["cost_low"]) == ("estimate", "1/2", 0.4)


def test_the_table_escapes_text_and_reads_only_the_rows_it_shows():
    html = Listed({"<b>": f"<i>{n}"} for n in count())._repr_html_()
    assert "<b>" not in html
    assert (html.count("&lt;i&gt;"), "records()" in html) == (MOST_ROWS, True)


def test_odds_have_a_record_for_each_call_and_keep_their_picture():
    odds = call_odds("higher-lower", "6s")
    higher, lower = plain_records(odds)
    assert (higher["call"], higher["win"], higher["tie"]) == ("higher", 32 / 51, 3 / 51)
    assert (higher["penalties"], higher["win_exact"]) == ((16 * 2 + 3 * 4) / 51, "32/51")
    assert (higher["best"], lower["best"]) == (True, False)
    assert "busstur-picture" in odds._repr_html_()


def test_simulations_have_a_record_for_each_figure():
    rides = simulate_bus(trials=200, seed=1)
    records = {record["figure"]: record for record in plain_records(rides)}
    assert list(records) == ["first_try", "attempts", "penalties", "median", "nine_in_ten"]
    assert records["attempts"]["low"] < 42.9006 < records["attempts"]["high"]
    assert [row[0] for row in cells(SkillShare(ROUGH, ROUGH, 1000, 1))[1:]] == ["own", "total"]


def test_a_hint_a_review_and_the_scores():
    game = Game("norwegian", 2, top="6s 9h")
    assert (review(game).records(), "No rows" in review(game)._repr_html_()) == ([], True)
    game.play("red")
    advice = [(each["move"], each["win"], each["cost"]) for each in plain_records(hint(game))]
    assert advice == [("higher", 32 / 51, 0), ("lower", 16 / 51, 32 / 51)]
    game.play("lower")
    last = plain_records(review(game))[-1]
    assert (last["best"], last["cost_exact"], last["helped"]) == ("higher", "32/51", "hint")
    first_seat = {"seat": 1, "own": 3, "received": 0, "bus": 0, "total": 3}
    assert game.scores.records()[0] == game.totals.records()[0] == first_seat
    assert cells(Companion().totals)[0] == list(first_seat)


@pytest.mark.parametrize(
    ("rules", "options", "reason"),
    [
        ("norwegian", {"game": "ride", "length": 3}, "finish"),
        ("norwegian", {"game": "ladder"}, "points"),
        ("swedish", {}, "win"),
        ("norwegian", {"pyramid": "bluff"}, "win"),
    ],
)
def test_every_kind_of_advice_has_records(rules, options, reason):
    game = Game(load_rules(rules, **options), 1 if "game" in options else 2, seed=1)
    assert reason in hint(game).records()[0]
    while game.turn and len(game.history) < 60:
        if advice := hint(game):
            assert [each["move"] for each in plain_records(advice)] == list(map(str, advice.costs))
        game.play(advice.best[0] if advice else game.legal_moves[0])
    assert len(plain_records(review(game))) == len(review(game).decisions)

"""How much of the worth of counting a running count keeps."""

from busstur.base.quantity import Estimate, Exact
from busstur.odds.questions import question_odds
from busstur.rules import Rules
from busstur.rules.counts import Count, count_for
from busstur.rules.files import load_rules
from busstur.rules.strategies import Tabulated
from busstur.simulate.estimates import check_seed, check_trials
from busstur.solve.questions import checked_seat
from busstur.solve.seat import total_penalties


def count_share(
    count: str | Count,
    rules: str | Rules = "norwegian",
    *,
    seat: int,
    players: int | None = None,
    trials: int | None = None,
    seed: int = 0,
    **options: object,
) -> Exact | Estimate | None:
    """What a count gains over `basic` on a seat's questions, as a part of what `counting` gains.

    It is None where `counting` gains nothing. Other keywords are house rules.

    >>> f"{count_share('red-black', seat=8):.0%}"
    '54%'
    """
    chosen = load_rules(rules, **options)
    seat, players = checked_seat(chosen, seat, players)
    trials, seed = None if trials is None else check_trials(trials), check_seed(seed)
    count = count_for(count, chosen.ranking)
    compared: tuple[Tabulated, ...] = count, "basic", "counting"
    costs, places = [], range(len(chosen.questions.asked))
    for strategy in compared:
        odds = [question_odds(place, seat, players, strategy, chosen) for place in places]
        if not all(odds):
            from busstur.simulate.count_share import estimated_share

            return estimated_share(count, chosen, seat, players, trials, seed)
        costs.append(total_penalties(filter(None, odds)))
    own, basic, counting = costs
    return Exact((basic - own) / (basic - counting)) if basic != counting else None

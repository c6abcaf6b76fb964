"""The coach at the table: what each move costs, as a hint or as a warning."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Literal, TypeVar

from busstur.base.quantity import Quantity
from busstur.base.results import Result, Row
from busstur.bots.beliefs import claim_is_true, holds_rank, lay_or_hold, seems_to_hold
from busstur.bots.playing import row_to_look_along
from busstur.cards import FULL_DECK, Cards, card_set, cards_in
from busstur.coach.prospects import Figure, Prospect
from busstur.engine import Ask, Choice, Game, Move, Turn, View, read_move
from busstur.engine.moves import ACCEPT, CALL_MOVES, CHALLENGE, GO_ON, PASS, STOP, moves_cell
from busstur.odds.bluff import answer_cost, equilibrium
from busstur.odds.bus import finish_chances, first_try
from busstur.odds.calls import Odds
from busstur.odds.ladder import going_on
from busstur.odds.lay import LayOdds
from busstur.rules import RowBus, Rules
from busstur.rules.questions import Call, Ranking

# What a cost measures: penalties taken on this card, on the rest of the ride, or in the whole round
# with its risk of a ride; or, on the ladder, points.
Objective = Literal["card", "ride", "round", "points"]
# A mistake that costs this much or more is worth a warning.
COSTLY = Fraction(1, 10)
_MARGIN_DECIMALS = 5

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class _WhenRead(Mapping[_Key, _Value]):
    """Figures that take a search or playouts. A review has hundreds of them, and shows few."""

    def __init__(self, work_out: Callable[[], Mapping[_Key, _Value]]) -> None:
        self._figures = cache(work_out)

    def __getitem__(self, key: _Key) -> _Value:
        return self._figures()[key]

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._figures())

    def __len__(self) -> int:
        return len(self._figures())

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (self._figures(),)


@dataclass(frozen=True)
class Advice(Result):
    objective: Objective
    # How much worse each legal move is than the best one, on average.
    costs: Mapping[Move, Figure]
    # Moves that are no mistake, though not the best, such as the likeliest call.
    sound: tuple[Move, ...] = ()
    # The figures behind the advice, each where it applies.
    odds: Odds | None = None
    finish: Mapping[Call, Fraction] = field(default_factory=dict)
    # Where the objective is `round`: each move's prospect, the best first.
    prospects: Mapping[Move, Prospect] = field(default_factory=dict)
    lay: LayOdds | None = None
    # How often best play would call this seat's bluff, and the truth of a claim to be answered.
    bluff_is_called: Fraction | None = None
    claim_is_true: Fraction | None = None
    # On the ladder, the points to expect after each move.
    points: Mapping[Move, Fraction] = field(default_factory=dict)

    @property
    def best(self) -> tuple[Move, ...]:
        if self.objective == "round":
            return tuple(move for move, prospect in self.prospects.items() if prospect.is_best)
        return tuple(move for move, cost in self.costs.items() if not cost)

    def is_mistake(self, move: Move) -> bool:
        if move in self.sound or move not in self.costs:
            return False
        if self.objective == "round":
            return self.prospects[move].is_clearly_worse
        return bool(self.costs[move])

    def cost_as_figure(self, move: Move) -> Figure | Quantity:
        """The cost, with its interval if it was simulated."""
        return self.prospects[move].cost.quantity if self.prospects else self.costs[move]

    def _rows(self) -> Iterator[Row]:
        calls = {CALL_MOVES[call]: call for call in self.odds.calls} if self.odds else {}
        for move in self.costs:
            reasons: dict[str, Figure | Quantity] = {}
            if self.odds and (call := calls.get(move)):
                reasons["win"] = self.odds[call].win
                if self.finish:
                    reasons["finish"] = self.finish[call]
            if self.points:
                reasons["points"] = self.points[move]
            if prospect := self.prospects.get(move):
                reasons |= {
                    "risk": prospect.risk,
                    "penalties": prospect.penalties,
                    "added_risk": prospect.added_risk.quantity,
                    "risk_margin": round(prospect.added_risk.margin, _MARGIN_DECIMALS),
                    "margin": round(prospect.added_penalties.margin, _MARGIN_DECIMALS),
                }
            verdict = {"best": move in self.best, "mistake": self.is_mistake(move)}
            yield {
                "move": moves_cell(move),
                **reasons,
                "cost": self.cost_as_figure(move),
                "objective": self.objective,
                **verdict,
            }

    def __repr__(self) -> str:
        return f"<Advice: {' or '.join(map(str, self.best))}>"


def odds_of(ask: Ask, rules: Rules) -> Odds:
    """The odds of each call in a game or a companion, at the stake that applies there.

    >>> count = Companion(players=3).deal("6s")
    >>> odds_of(count.turn, count.rules)
    <Odds: higher 32/51, lower 16/51>
    """
    if ask.phase != "questions" and not rules.ranking.inclusive:
        rules = replace(rules, questions=replace(rules.questions, ties="single"))
    if ask.phase == "driver":
        rules = replace(rules, deck=rules.spare_deck)
    seen = cards_in(rules.deck.bits & ~ask.possible & ~card_set(ask.hand))
    return Odds(ask.question, Cards(ask.hand), seen, rules, at_stake=ask.stake)


def advise(view: View, effort: float = 1) -> Advice | None:
    """Advice for the seat whose turn it is, or None where no move is better than another.

    `effort` scales the playouts: a quarter of it doubles their margin.
    """
    turn = view.turn
    if isinstance(turn, Ask):
        return advise_call(turn, view.rules)
    if turn is None or turn.seat != view.seat:
        return None
    if turn.kind == "ladder":
        onward = max(going_on(view.rules, view.hand).values())
        points = {GO_ON: onward, STOP: Fraction(turn.stake)}
        return Advice("points", _costs(points), points=points)
    if not bears_on_round(turn, view.rules):
        return None
    if turn.kind == "answer" and view.rules.driver.pick == "most-cards":
        return _advise_on_answer(view, turn)
    return _advise_on_round(view, turn, effort)


def bears_on_round(turn: Turn, rules: Rules) -> bool:
    """Whether this is a real choice among the moves that come between the calls and the bus."""
    if rules.game != "full" or turn.kind not in ("give", "lay", "claim", "answer", "vote"):
        return False
    return len({(move.verb, move.target) for move in turn.moves}) > 1


def _advise_on_answer(view: View, turn: Choice) -> Advice:
    """Advice on accepting or challenging, with no playouts: no answer changes who keeps a card."""
    true = claim_is_true(view) or Fraction(0)
    accepted, called = (answer_cost(true, called=it, worth=turn.stake) for it in (False, True))
    costs = _costs({ACCEPT: -accepted, CHALLENGE: -called})
    return Advice("card", costs, claim_is_true=true)


def _advise_on_round(view: View, turn: Choice, effort: float) -> Advice:
    def play_out() -> Mapping[Move, Prospect]:
        from busstur.coach.weighing import prospects

        return prospects(view, turn, effort)

    weighed = _WhenRead(play_out)
    return Advice(
        "round",
        _WhenRead(lambda: {move: each.cost.value for move, each in weighed.items()}),
        sound=_sound_moves(view, turn),
        prospects=weighed,
        lay=lay_or_hold(view, memory=FULL_DECK) if turn.kind == "lay" else None,
        bluff_is_called=_bluff_is_called(view, turn) if turn.kind == "claim" else None,
        claim_is_true=claim_is_true(view),
    )


def _bluff_is_called(view: View, turn: Choice) -> Fraction:
    """How often best play would call this seat's bluff. It recalls a hand that was face up."""
    if view.rules.questions.asked:
        return Fraction(1)
    return equilibrium(seems_to_hold(view, turn.seat)).call


def _sound_moves(view: View, turn: Choice) -> tuple[Move, ...]:
    """The moves that are never mistakes where cards pick the driver: gifts and true claims."""
    if view.rules.driver.pick != "most-cards":
        return ()
    points_only = turn.kind == "give" or (turn.kind == "claim" and holds_rank(view))
    return tuple(move for move in turn.moves if points_only and move != PASS)


def advise_call(ask: Ask, rules: Rules) -> Advice:
    odds = odds_of(ask, rules)
    likeliest = tuple(CALL_MOVES[call] for call in odds.best)
    if rules.game == "ladder":
        points = {CALL_MOVES[call]: each for call, each in going_on(rules, ask.hand).items()}
        return Advice("points", _costs(points), likeliest, odds, points=points)
    row = row_to_look_along(ask, rules)
    # Where a late miss costs more, the chance of finishing does not say what a call costs.
    if row is None or row.penalty != "one":
        return Advice("card", {CALL_MOVES[call]: odds.cost(call) for call in odds.calls}, odds=odds)
    finish = _WhenRead(
        lambda: finish_chances(ask.hand, ask.unseen, ask.length, rules.ranking, row.questions)
    )
    costs = _WhenRead(lambda: _ride_costs(ask, row, rules.ranking, finish))
    return Advice("ride", costs, likeliest, odds, finish)


def _ride_costs(
    ask: Ask, row: RowBus, ranking: Ranking, finish: Mapping[Call, Fraction]
) -> dict[Move, Fraction]:
    deck = ask.unseen | card_set(ask.hand)
    if row.free_cards:
        afresh = first_try(ask.length, "optimal", ranking, deck, row.questions)
    else:
        # The same figure, which the attempt's first call has already asked for.
        afresh = max(finish_chances((), deck, ask.length, ranking, row.questions).values())
    # A failed attempt costs its own miss and those of a new ride: one for each attempt it takes.
    failure = ask.stake / afresh if afresh else Fraction(0)
    return _costs({CALL_MOVES[call]: chance * failure for call, chance in finish.items()})


def hint(game: Game) -> Advice | None:
    """Advice on the current turn. The move that follows does not count as skill.

    >>> game = Game(players=2, top="4s")
    >>> _ = game.play("red")
    >>> hint(game)
    <Advice: higher>
    """
    advice = _current(game)
    game.hinted |= advice is not None
    return advice


def warning(game: Game, move: Move | str, costly: Fraction = COSTLY) -> Advice | None:
    """The advice, if this move would be a costly mistake. It then counts as a hint.

    >>> game = Game(players=2, top="4s")
    >>> _ = game.play("red")
    >>> warning(game, "higher"), warning(game, "lower")
    (None, <Advice: higher>)
    """
    move = move if isinstance(move, Move) else read_move(move)
    advice = _current(game)
    if advice is None or not advice.is_mistake(move) or advice.costs[move] < costly:
        return None
    game.hinted = True
    return advice


def _current(game: Game) -> Advice | None:
    return advise(game.view(game.turn.seat)) if game.turn else None


def _costs(gains: Mapping[Move, Fraction]) -> dict[Move, Fraction]:
    most = max(gains.values())
    return {move: most - gain for move, gain in gains.items()}

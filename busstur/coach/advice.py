"""The coach at the table: what each move costs, as a hint or as a warning."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Literal, TypeVar

from busstur.bots.beliefs import holds_rank, lay_or_hold, seems_to_hold
from busstur.bots.playing import row_to_look_along
from busstur.cards import FULL_DECK, Cards, card_set, cards_in
from busstur.engine import Ask, Choice, Game, Move, View, read_move
from busstur.engine.moves import ACCEPT, CALL_MOVES, CHALLENGE, GO_ON, LAY, PASS, STOP
from busstur.odds.bluff import Equilibrium, calling_gain, chance_true, equilibrium
from busstur.odds.bus import finish_chances, first_try
from busstur.odds.calls import Odds
from busstur.odds.ladder import going_on
from busstur.odds.lay import LayOdds
from busstur.results import Result, Row
from busstur.rules import RowBus, Rules
from busstur.rules.claims import claim_penalties
from busstur.rules.questions import Call, Ranking

# What a cost measures: penalties taken on this card, taken on the rest of the ride, or handed out;
# the difference between the two sides of a claim; or, on the ladder, points.
Objective = Literal["card", "ride", "handed-out", "difference", "points"]
# A mistake that costs this much or more is worth a warning.
COSTLY = Fraction(1, 10)

_Key = TypeVar("_Key")


class _WhenRead(Mapping[_Key, Fraction]):
    """Figures that take a search. A review has hundreds of them, and shows few."""

    def __init__(self, work_out: Callable[[], Mapping[_Key, Fraction]]) -> None:
        self._figures = cache(work_out)

    def __getitem__(self, key: _Key) -> Fraction:
        return self._figures()[key]

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._figures())

    def __len__(self) -> int:
        return len(self._figures())


@dataclass(frozen=True)
class Advice(Result):
    objective: Objective
    # How much worse each legal move is than the best one, on average.
    costs: Mapping[Move, Fraction]
    # Moves that are no mistake, though not the best: the likeliest call, or shedding a card.
    sound: tuple[Move, ...] = ()
    # The reasons, where they apply.
    odds: Odds | None = None
    finish: Mapping[Call, Fraction] = field(default_factory=dict)
    lay: LayOdds | None = None
    mix: Equilibrium | None = None
    # On the ladder, the points to expect after each move.
    points: Mapping[Move, Fraction] = field(default_factory=dict)

    @property
    def best(self) -> tuple[Move, ...]:
        return tuple(move for move, cost in self.costs.items() if not cost)

    def is_mistake(self, move: Move) -> bool:
        return move not in self.sound and bool(self.costs.get(move))

    def _rows(self) -> Iterator[Row]:
        calls = {CALL_MOVES[call]: call for call in self.odds.calls} if self.odds else {}
        for move, cost in self.costs.items():
            reasons = {}
            if self.odds and (call := calls.get(move)):
                reasons["win"] = self.odds[call].win
                if self.finish:
                    reasons["finish"] = self.finish[call]
            if self.points:
                reasons["points"] = self.points[move]
            verdict = {"best": move in self.best, "mistake": self.is_mistake(move)}
            yield {
                "move": str(move),
                **reasons,
                "cost": cost,
                "objective": self.objective,
                **verdict,
            }

    def __repr__(self) -> str:
        return f"<Advice: {' or '.join(map(str, self.best))}>"


def odds_of(ask: Ask, rules: Rules) -> Odds:
    """The odds of each call in a game or a companion, at the stake that applies there."""
    if ask.phase != "questions" and not rules.ranking.inclusive:
        rules = replace(rules, questions=replace(rules.questions, ties="single"))
    if ask.phase == "driver":
        rules = replace(rules, deck=rules.spare_deck)
    seen = cards_in(rules.deck.bits & ~ask.possible & ~card_set(ask.hand))
    return Odds(ask.question, Cards(ask.hand), seen, rules, at_stake=ask.stake)


def advise(view: View) -> Advice | None:
    """Advice for the seat whose turn it is, or None where no move is better than another."""
    turn = view.turn
    if isinstance(turn, Ask):
        return advise_call(turn, view.rules)
    if turn is None or turn.seat != view.seat or len(turn.moves) < 2:
        return None
    match turn.kind:
        case "lay":
            lay = lay_or_hold(view, memory=FULL_DECK)
            gains = {LAY: lay.lay, PASS: lay.hold}
            return Advice("handed-out", _costs(gains), sound=(LAY,), lay=lay)
        case "claim":
            return _advise_claim(view, turn)
        case "answer" if turn.claimer is not None:
            holds = seems_to_hold(view, turn.claimer)
            gains = {ACCEPT: Fraction(0), CHALLENGE: calling_gain(chance_true(holds), turn.stake)}
            return Advice("difference", _costs(gains), mix=equilibrium(holds))
        case "ladder":
            onward = max(going_on(view.rules, view.hand).values())
            points = {GO_ON: onward, STOP: Fraction(turn.stake)}
            return Advice("points", _costs(points), points=points)
    return None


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
    """Advice on the current turn. The move that follows does not count as skill."""
    advice = _current(game)
    game.hinted |= advice is not None
    return advice


def warning(game: Game, move: Move | str, costly: Fraction = COSTLY) -> Advice | None:
    """The advice, if this move would be a costly mistake. It then counts as a hint."""
    move = move if isinstance(move, Move) else read_move(move)
    advice = _current(game)
    if advice is None or not advice.is_mistake(move) or advice.costs[move] < costly:
        return None
    game.hinted = True
    return advice


def _current(game: Game) -> Advice | None:
    return advise(game.view(game.turn.seat)) if game.turn else None


def _advise_claim(view: View, turn: Choice) -> Advice:
    mix = equilibrium(seems_to_hold(view, turn.seat))

    def gain(*, called: bool) -> int:
        own, other = claim_penalties(turn.stake, called=called, true=holds_rank(view))
        return other - own

    claim = mix.call * gain(called=True) + (1 - mix.call) * gain(called=False)
    gains = {move: Fraction(0) if move == PASS else claim for move in turn.moves}
    return Advice("difference", _costs(gains), mix=mix)


def _costs(gains: Mapping[Move, Fraction]) -> dict[Move, Fraction]:
    most = max(gains.values())
    return {move: most - gain for move, gain in gains.items()}

"""What laying or holding a card in the pyramid does to the risk of driving."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from busstur.base.errors import MoveError
from busstur.base.quantity import Estimate
from busstur.base.results import Result, Row, figure_rows
from busstur.bots.playing import bot_move
from busstur.cards.deck import BIT
from busstur.engine import Choice, Game, Move, Player
from busstur.engine.dealer import Dealer, random_shuffle
from busstur.engine.moves import LAY, PASS
from busstur.simulate.estimates import Mean, Share, check_seed, check_trials

MAX_ENDINGS = 100_000
_TRIALS_A_STEP = 10
# After the choice, the player lays each card at the moment that hands out the most.
_AFTERWARDS = Player(bot="counting", memory=1)


@dataclass(frozen=True)
class LayRisk(Result):
    """The chance of driving after each choice, and how much holding adds to it."""

    lay: Estimate
    hold: Estimate
    added: Estimate
    opponents: str
    trials: int
    seed: int

    def _rows(self) -> list[Row]:
        return figure_rows({"lay": self.lay, "hold": self.hold, "added": self.added})


def lay_risk(
    game: Game, opponents: str = "basic", *, trials: int = 500, seed: int | None = None
) -> LayRisk:
    """Play the pyramid out both ways, for a player who may lay a card now.

    `basic` opponents lay whenever they can; `counting` ones hold when that hands out more. The
    cards that the player has not seen are dealt anew, and alike for both choices.
    """
    return deque(lay_risk_steps(game, opponents, trials=trials, seed=seed), maxlen=1)[0]


def lay_risk_steps(
    game: Game, opponents: str = "basic", *, trials: int = 500, seed: int | None = None
) -> Iterator[LayRisk]:
    """`lay_risk`, as estimates from ever more endings. Bad input is refused at once."""
    if not (isinstance(game.turn, Choice) and LAY in game.turn.moves):
        raise MoveError("Nobody has a card to lay now.")
    others, trials = Player(bot=opponents), check_trials(trials, MAX_ENDINGS)
    return _steps(game.at(len(game.history)), game.turn.seat, others, trials, check_seed(seed))


def _steps(game: Game, seat: int, others: Player, trials: int, seed: int) -> Iterator[LayRisk]:
    seeds, lay, hold, added = random.Random(seed), Share(), Share(), Mean(least=-1, most=1)
    for done in range(1, trials + 1):
        ending = seeds.getrandbits(64)
        laid, held = (
            _drives(_redealt(game, seat, ending), seat, move, others) for move in (LAY, PASS)
        )
        lay.add(laid)
        hold.add(held)
        added.add(held - laid)
        if done % _TRIALS_A_STEP == 0 or done == trials:
            figures = lay.estimate(), hold.estimate(), added.estimate()
            yield LayRisk(*figures, str(others.bot), done, seed)


def _redealt(game: Game, seat: int, seed: int) -> Game:
    """The game as it stands, with the cards that the seat has not seen in a new order."""
    rng = random.Random(seed)
    shuffle, unseen = random_shuffle(rng), game.view(seat).unseen
    *earlier, last = game.dealer.record[: game.dealer.used]
    # Sorted first, so that the true order leaves no trace even with a fixed seed.
    hidden = iter(shuffle(sorted(card for card in last.order if BIT[card] & unseen)))
    order = [next(hidden) if BIT[card] & unseen else card for card in last.order]
    seen = [stock.order[: stock.dealt] for stock in earlier]
    dealer = Dealer(lambda cards: shuffle(sorted(cards)), [*seen, order])
    moves = ((move, helped) for _, move, helped in game.history)
    return game.played_again(moves, 1, dealer, random.Random(rng.getrandbits(64)))


def _drives(game: Game, seat: int, choice: Move, others: Player) -> bool:
    """Whether the seat drives, when it makes this choice for all its cards of the rank."""
    asked = game.view().turned
    while game.turn and game.phase != "bus":
        mine = game.turn.seat == seat
        if mine and LAY in game.turn.moves and game.view().turned == asked:
            game.play(choice)
        else:
            game.play(bot_move(game, _AFTERWARDS if mine else others))
    return seat in game.drivers

"""Three other party games, each with its exact odds: the wheel, the bomb and the impostor."""

from abc import abstractmethod
from fractions import Fraction
from itertools import accumulate, pairwise
from math import cos, sin, tau

import htpy as h

from busstur.lessons.part import Part
from busstur.odds.hypergeometric import chance_of_any
from busstur.ui.kit import words
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import verdict_box
from busstur.ui.kit.panels import out_of, stats
from busstur.ui.kit.visit import Visit

PLAYERS = range(3, 21)
EVERYONE = Fraction(15, 100)
# The timer is any time from the first to the last second, and each player holds the bomb as long.
EARLIEST, LATEST, HELD = 15, 45, 5
TWO_IMPOSTORS_FROM = 8
_MANY = 1000


def wheel_chance(players: int) -> Fraction:
    """The chance that the wheel picks you, alone or with everyone."""
    return EVERYONE + (1 - EVERYONE) / players


def bomb_by(seconds: int) -> Fraction:
    return Fraction(min(max(seconds, EARLIEST), LATEST) - EARLIEST, LATEST - EARLIEST)


def bomb_next(seconds: int) -> Fraction:
    """The chance that the bomb goes off in the next turn, given that it has lasted so far."""
    return (bomb_by(seconds + HELD) - bomb_by(seconds)) / (1 - bomb_by(seconds))


def bomb_chance(players: int, seat: int = 0) -> Fraction:
    """The chance that the bomb goes off in the hands of this player. Seat 0 has it first."""
    turns = range(seat * HELD, LATEST, players * HELD)
    return sum((bomb_by(start + HELD) - bomb_by(start) for start in turns), Fraction(0))


def impostors(players: int) -> int:
    return 2 if players >= TWO_IMPOSTORS_FROM else 1


def accusing_chance(players: int) -> Fraction:
    """The chance that someone who is no impostor points at one, with nothing to go on."""
    return chance_of_any(wanted=impostors(players), deck=players - 1)


class _Game(Part):
    """A game for a number of players, with a tally of one event beside its exact chance."""

    players = 6

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.hits = self.games = 0
        self.result: tuple[bool, str] | None = None

    @abstractmethod
    def exact(self) -> Fraction: ...

    @abstractmethod
    def happens(self) -> bool:
        """Play one game without showing it, and tell whether the event happened."""

    def start(self) -> None:
        self.result = None

    def set(self, name: str, value: object) -> None:
        super().set(name, value)
        self.hits = self.games = 0
        self.start()

    def end(self, happened: bool, good: bool, said: str) -> None:
        self.hits, self.games, self.result = self.hits + happened, self.games + 1, (good, said)
        self.visit.announce(said)

    def play_many(self) -> None:
        self.hits += sum(self.happens() for _ in range(_MANY))
        self.games += _MANY
        self.visit.announce(self._tally())

    def summary(self) -> str:
        return words.exact_chance(self.t, self.exact())

    def _tally(self) -> str:
        return out_of(self.t, self.hits, self.games)

    def panel(self, event: str, table: h.Node, move: h.Node, meanwhile: h.Node = None) -> h.Element:
        t = self.t
        many = button(t("Simulate {n} games", n=t.number(_MANY)), self.setting(self.play_many))
        return h.div(".panel.lesson-game")[
            self.slider(t("Number of players"), "players", PLAYERS),
            table,
            h.div(".row")[move, many],
            verdict_box(*self.result) if self.result else meanwhile,
            stats(
                (event, self._tally()),
                (
                    t("Relative frequency"),
                    t.percent(self.hits / self.games, 1) if self.games else "–",
                ),
                (t("Exact value"), self.summary()),
            ),
        ]

    def name(self, seat: int) -> str:
        return str(seat + 1) if seat else self.t("Me")


class Wheel(_Game):
    # How far the wheel has turned in all. The pointer is at the top.
    turns = 0.0

    def exact(self) -> Fraction:
        return wheel_chance(self.players)

    def _edges(self) -> list[float]:
        """Where the sectors meet: everyone's comes first, and then yours."""
        sizes = [EVERYONE] + [(1 - EVERYONE) / self.players] * self.players
        return [0, *map(float, accumulate(sizes))]

    def happens(self) -> bool:
        rng = self.visit.rng
        return rng.random() < float(EVERYONE) or rng.randrange(self.players) == 0

    def spin(self) -> None:
        t, stop = self.t, self.visit.rng.random()
        self.turns = int(self.turns) + 2 + stop
        seat = sum(edge <= stop for edge in self._edges()) - 2
        said = {-1: t("The wheel picks everyone."), 0: t("The wheel picks you.")}
        other = t("The wheel picks player {n}.", n=seat + 1)
        self.end(seat <= 0, seat > 0, said.get(seat, other))

    def render(self) -> h.Node:
        t, group = self.t, h.Element("g")
        names = [t("All of us"), *map(self.name, range(self.players))]
        sectors = [
            group(class_="yours" if place < 2 else f"other-{place % 2}")[_sector(name, *edges)]
            for place, (name, edges) in enumerate(zip(names, pairwise(self._edges()), strict=True))
        ]
        wheel = h.svg(".lesson-wheel", {"aria-hidden": "true"}, viewBox="-104 -112 208 216")[
            group(style=f"rotate:{-self.turns:.4f}turn")[sectors],
            h.Element("path")(".pointer", d="M-9-111h18L0-92z"),
        ]
        spin = button(t("Spin the wheel"), self.setting(self.spin), "primary")
        return self.panel(t("You were picked"), wheel, spin)


def _sector(name: str, start: float, end: float) -> h.Node:
    first, last = (f"{100 * sin(tau * at):.1f} {-100 * cos(tau * at):.1f}" for at in (start, end))
    return [
        h.Element("path")(d=f"M0 0L{first}A100 100 0 0 1 {last}z"),
        h.Element("text")(y="-72", transform=f"rotate({180 * (start + end):.1f})")[name],
    ]


class Bomb(_Game):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.start()

    def start(self) -> None:
        self.result, self.seconds = None, 0
        self.timer_at = self.visit.rng.uniform(EARLIEST, LATEST)

    def exact(self) -> Fraction:
        return bomb_chance(self.players)

    def _holder(self, seconds: float) -> int:
        return int(seconds // HELD) % self.players

    def happens(self) -> bool:
        return self._holder(self.visit.rng.uniform(EARLIEST, LATEST)) == 0

    def wait(self) -> None:
        if self.result:
            return
        t, holder = self.t, self._holder(self.seconds)
        if self.timer_at > self.seconds + HELD:
            self.seconds += HELD
            self.visit.announce(self._clock())
            return
        when = t.number(self.timer_at, 1)
        said = t("Bang! Player {n} had it, after {seconds} seconds.", n=holder + 1, seconds=when)
        yours = t("Bang! You had it, after {seconds} seconds.", seconds=when)
        self.end(holder == 0, holder != 0, said if holder else yours)

    def _clock(self) -> str:
        t = self.t
        return t(
            "{seconds} seconds have gone. The chance of a bang in the next {held} is {chance}.",
            seconds=self.seconds,
            held=HELD,
            chance=t.percent(bomb_next(self.seconds)),
        )

    def render(self) -> h.Node:
        t, holder = self.t, self._holder(self.seconds)
        seats = [
            h.li({"aria-current": "true" if seat == holder else None})[
                h.b[self.name(seat)], h.small[t.percent(bomb_chance(self.players, seat))]
            ]
            for seat in range(self.players)
        ]
        table = [
            h.p(".label")[t("Each player’s chance of the bang, from the start")],
            h.ol(".lesson-seats")[seats],
        ]
        move = button(t("Wait {n} seconds", n=HELD), self.setting(self.wait), "primary")
        if self.result:
            move = button(t("A new bomb"), self.tap(self.start), "primary")
        return self.panel(t("You had the bomb"), table, move, h.p[self._clock()])


class Impostor(_Game):
    def exact(self) -> Fraction:
        return accusing_chance(self.players)

    def _deal(self) -> list[int]:
        """The impostors, in the first deal where you are not one."""
        while True:
            seats = self.visit.rng.sample(range(self.players), impostors(self.players))
            if 0 not in seats:
                return sorted(seats)

    def happens(self) -> bool:
        return 1 in self._deal()

    def accuse(self, seat: int) -> None:
        t, seats = self.t, self._deal()
        said = t.plural(
            "The impostor was player {seats}.",
            "The impostors were players {seats}.",
            len(seats),
            seats=t.all_of(map(self.name, seats)),
        )
        self.end(seat in seats, seat in seats, said)

    def render(self) -> h.Node:
        t = self.t
        label = t(
            "You know the word. Who is an impostor? Impostors in the game: {n}.",
            n=impostors(self.players),
        )
        seats = [button(self.name(n), self.setting(self.accuse, n)) for n in range(1, self.players)]
        table = h.div(".stack", {"aria-label": label}, role="group")[
            h.p[label], h.div(".row")[seats]
        ]
        return self.panel(t("You found one"), table, None)

"""Everyone's cards and penalties, and the score after a round."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards.art import bus_icon
from busstur.engine import Game, Score, View
from busstur.engine.view import Shown
from busstur.ui.game.cast import Cast
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.controls import data_table
from busstur.ui.kit.panels import captioned, stats

# With more players than this, or more cards each, the cards are drawn smaller.
_ROOMY = 6
_LISTED_PRIZES = 10


def seats(cast: Cast, view: View, totals: Sequence[Score] = ()) -> h.Element:
    """A panel with everyone's cards and penalties. `totals` are shown from the second round on."""
    t = cast.t
    out = sorted((*view.turned, *view.laid, *view.discards)) if view.phase == "bus" else []
    snaps = view.rules.questions.ties == "snap" and view.rules.game in ("full", "pub")
    return h.section(".panel.game-seats", {"data-id": "seats"})[
        h.h2(".unseen")[t("Players")],
        h.ol(class_={"crowded": max(len(cast.players), view.rules.questions.hand_size) > _ROOMY})[
            [_seat(cast, view, seat, totals) for seat in range(len(cast.players))]
        ],
        h.p(".muted")[t("The dealer: {penalties}", penalties=cast.penalties(view.dealer_penalties))]
        if snaps
        else None,
        captioned(t("Also out of the deck"), small_cards(t, out)) if out else None,
    ]


def _seat(cast: Cast, view: View, seat: int, totals: Sequence[Score]) -> h.Element:
    t, score = cast.t, view.scores[seat]
    parts = [t("own {n}", n=score.own), t("received {n}", n=score.received)]
    parts = [] if view.rules.game == "ride" else parts
    parts += [t("bus {n}", n=t.number(score.bus))] * (seat in view.drivers)
    if totals and view.round > 1:
        parts.append(t("all rounds {n}", n=t.number(totals[seat].total)))
    total, said = score.total, cast.penalties(score.total)
    if view.rules.game == "ladder":
        parts, total, said = [cast.points(view.prize)], view.prize, cast.points(view.prize)
    current = "true" if view.turn and view.turn.seat == seat else None
    return h.li({"aria-current": current, "data-place": f"seat-{seat}"})[
        cast.badge(seat),
        h.div(".who")[
            h.strong[cast.name(seat)],
            h.span(".tag")[cast.kind(seat)] if cast.kind(seat) else None,
            h.span({"aria-label": t("Rides the bus")}, role="img")[bus_icon()]
            if seat in view.drivers
            else None,
        ],
        h.small[" · ".join(parts)],
        _cards(t, view.hands[seat]),
        h.span(".total", {"data-id": f"total-{total}"})[
            h.span({"aria-hidden": "true"})[t.number(total)],
            h.span(".unseen")[said],
        ],
    ]


def _cards(t: Translator, hand: Shown) -> h.Element:
    if all(hand):
        return small_cards(t, filter(None, hand))
    label = t.plural("{n} hidden card", "{n} hidden cards", len(hand))
    return h.div(".small-cards", {"aria-label": label}, role="img")[[h.i(".game-back")] * len(hand)]


def prizes_in(game: Game, rounds: range) -> list[int]:
    """The ladder's prizes in some finished rounds, without a look at the others."""
    starts = game.round_starts[rounds.start - 1 : rounds.stop]
    totals = [*(start.points for start in starts), game.points][: len(rounds) + 1]
    return [after - before for before, after in pairwise(totals)]


def ladder_points(cast: Cast, game: Game, finished: range) -> h.Element:
    """What the finished rounds have won. A prize that may still be lost is not counted."""
    t, latest = cast.t, finished[-_LISTED_PRIZES:]
    total = game.points if game.is_over else game.round_starts[-1].points
    prizes = [h.li(class_={"won": bool(prize)})[prize] for prize in prizes_in(game, latest)]
    return h.section(".panel.game-points", {"data-id": "points"})[
        h.h2[t("Points so far")],
        stats(
            (t("In all"), t.number(total)),
            (t("Rounds played"), t.number(len(finished))),
            (t("Points a round"), t.number(Fraction(total, len(finished) or 1), 2)),
        ),
        captioned(t("The latest rounds"), h.ol(start=latest.start)[prizes]) if finished else None,
    ]


def standings(cast: Cast, game: Game) -> h.Element:
    """The round and the running totals, with the fewest penalties first."""
    t, totals = cast.t, game.totals
    heading = [
        t("Player"),
        t("Own"),
        t("Received"),
        t("Bus"),
        t("Round {n}", n=game.round),
        t("In all"),
    ]
    rows = [
        [cast.name(seat), *map(t.number, (*score, score.total, totals[seat].total))]
        for seat, score in sorted(enumerate(game.scores), key=lambda each: totals[each[0]].total)
    ]
    columns = len(heading) - (game.round == 1)
    dealer = cast.penalties(game.dealer_total)
    return h.section(".panel.game-standings", {"data-id": "standings"})[
        h.h2[t("Penalties so far")],
        h.p(".muted")[cast.unit()] if cast.unit() else None,
        data_table([row[:columns] for row in (heading, *rows)], t("Penalties so far")),
        h.p(".muted")[t("The dealer: {penalties}", penalties=dealer)]
        if game.dealer_total
        else None,
    ]

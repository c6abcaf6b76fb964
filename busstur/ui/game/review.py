"""The review's split of skill from luck, and its list of decisions."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.cards import Card
from busstur.coach.advice import bears_on_round
from busstur.coach.review import Decision, Review, Split
from busstur.engine import Ask, Score
from busstur.engine.events import Answered, Called
from busstur.rules.questions import compared_cards
from busstur.ui.game.cast import Cast
from busstur.ui.game.coaching import best_moves
from busstur.ui.game.comparison import is_close, risks_apart, with_margin
from busstur.ui.game.prompts import move_name, phase_name
from busstur.ui.game.story import lines
from busstur.ui.kit import words
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.charts import AMBER, BLUE, RED, chart, figure
from busstur.ui.kit.controls import data_table
from busstur.ui.kit.panels import out_of, signed, stats
from busstur.ui.kit.traces import bars, scatter

_HELP = {"hint": mark("after a hint"), "auto": mark("by a bot")}
_AXIS_NAME = 12
_KINDS = {
    "call": mark("Calling cards"),
    "give": mark("Handing out"),
    "lay": mark("Lay or hold"),
    "claim": mark("Claim or pass"),
    "answer": mark("Answering claims"),
    "vote": mark("Voting"),
}


def rounded(split: Split) -> Split:
    """The split in hundredths. Luck takes the rounding, so that the figures shown still add up."""
    expected, mistakes = map(_hundredths, split[:2])
    return Split(expected, mistakes, split.penalties - expected - mistakes)


def _hundredths(value: Fraction) -> Fraction:
    return Fraction(floor(value * 100 + Fraction(1, 2)), 100)


def split_sum(t: Translator, split: Split) -> h.Element:
    """Own penalties as the sum of what best play expects, mistakes and luck."""
    expected, mistakes, luck = rounded(split)
    return stats(
        (t("Best play expects"), t.number(expected, 2)),
        (t("Mistakes added"), signed(t, mistakes, 2)),
        (t("Bad luck added") if luck > 0 else t("Good luck saved"), signed(t, luck, 2)),
        (t("Own penalties"), f"= {t.number(split.penalties)}"),
        classes=".game-sum",
    )


def rest_of_total(cast: Cast, scores: Sequence[Score]) -> h.Element | None:
    """What leads from a seat's own penalties in some rounds to its total in the standings."""
    t, score = cast.t, Score(*map(sum, zip(*scores, strict=True)))
    if score.total == score.own:
        return None
    said = t(
        "With {received} received and {bus} on the bus, that makes {total} in all.",
        received=t.number(score.received),
        bus=t.number(score.bus),
        total=t.number(score.total),
    )
    return h.p(".game-total")[said]


def points_sum(t: Translator, expected: Fraction, lost: Fraction, won: int) -> h.Element:
    """The ladder's points as the sum of what best play expects, choices and luck."""
    expected, lost = _hundredths(expected), _hundredths(lost)
    luck = won - expected + lost
    return stats(
        (t("Best play expects"), t.number(expected, 2)),
        (t("Lost by choices"), signed(t, -lost, 2)),
        (t("Good luck added") if luck > 0 else t("Bad luck took"), signed(t, luck, 2)),
        (t("Points won"), f"= {t.number(won)}"),
        classes=".game-sum",
    )


def split_chart(cast: Cast, splits: Sequence[Split]) -> h.Element:
    """A bar for each player. Good luck points left, and a diamond marks the sum."""
    t, seats = cast.t, list(range(len(splits)))
    parts = [(t("Best play"), BLUE, ""), (t("Mistakes"), RED, "x"), (t("Luck"), AMBER, "/")]
    traces = []
    for part, (name, colour, pattern) in enumerate(parts):
        marker = {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay"}}
        trace = bars([float(split[part]) for split in splits], seats, name=name, marker=marker)
        traces.append(trace | {"orientation": "h", "hovertemplate": "%{x:.2f}"})
    diamond = {"symbol": "diamond", "size": 14, "color": "#fff", "line": {"width": 2}}
    sums = scatter([float(split.penalties) for split in splits], seats, "markers", marker=diamond)
    traces.append(sums | {"name": t("Own penalties"), "hovertemplate": "%{x}"})
    labels = [axis_label(cast.name(seat)) for seat in seats]
    drawing = figure(
        t,
        traces,
        barmode="relative",
        height=110 + 38 * len(seats),
        yaxis={"autorange": "reversed", "tickvals": seats, "ticktext": labels, "zeroline": False},
    )
    rows = [[t("Player"), *(name for name, _, _ in parts), t("Own penalties")]] + [
        [
            cast.name(seat),
            *(t.number(part, 2) for part in rounded(split)),
            t.number(split.penalties),
        ]
        for seat, split in enumerate(splits)
    ]
    summary = t("Each player’s own penalties: best play, mistakes and luck.")
    return chart(t, drawing, summary, rows)


def axis_label(name: str) -> str:
    """A name escaped for Plotly, which reads tags in a label and knows only these entities."""
    short = name if len(name) <= _AXIS_NAME else name[:_AXIS_NAME] + "…"
    return short.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + " "


def skill_by_kind(cast: Cast, judged: Review, seat: int) -> h.Element:
    t, own = cast.t, judged.of(seat)
    rows = [[t("Decision"), t("Right without help"), t("Cost of mistakes")]]
    for kind, name in _KINDS.items():
        if decisions := tuple(each for each in own if each.turn.kind == kind):
            part = Review(judged.players, decisions)
            skill = part.skill(seat)
            right = out_of(t, skill.right, skill.decisions)
            rows.append([t(name), right, _cost(t, part.mistakes(seat))])
    return h.div(".game-kinds")[data_table(rows, t("How well was it played?"))]


def _is_free(decision: Decision) -> bool:
    """Whether the move is sound and so has no price. It could cost only how bots pay back."""
    return decision.advice.objective == "round" and decision.move in decision.advice.sound


def _cost(t: Translator, decisions: Sequence[Decision]) -> str:
    """The summed cost of some decisions. Margins are added up, as playouts share their cards."""
    priced = [each for each in decisions if not _is_free(each)]
    played_out = (each.advice.prospects.get(each.move) for each in priced)
    margin = sum(prospect.cost.margin for prospect in played_out if prospect)
    return with_margin(t, float(sum(each.cost for each in priced)), margin, 2)


def _against_the_best(cast: Cast, decision: Decision) -> str:
    t, advice = cast.t, decision.advice
    if advice.objective != "round":
        return best_moves(cast, decision.turn, advice, decision.move) if decision.cost else ""
    if _is_free(decision) or (own := advice.prospects[decision.move]).is_best:
        return ""
    if is_close(own):
        return t("As good as far as the coach can tell.")
    best = best_moves(cast, decision.turn, advice, decision.move)
    if not own.added_risk.is_clear:
        return best
    risk, other = risks_apart(t, advice.prospects[advice.best[0]].risk, own.risk)
    instead = t("The risk of riding is then {risk}, not {other}.", risk=risk, other=other)
    return f"{best} {instead}"


def decision_item(
    cast: Cast, decision: Decision, turned: Card | None, links: h.Node, *, names_round: bool
) -> h.Element:
    """One decision in the list. For a move in the pyramid, `turned` is the card being played."""
    t, turn, result = cast.t, decision.turn, decision.result
    bad = decision.is_mistake
    phase = turn.phase if isinstance(turn, Ask) else "pyramid"
    kind = t(_KINDS[turn.kind]) if bears_on_round(turn, cast.rules) else phase_name(cast, phase)
    about = [t("Round {n}", n=decision.round), kind] if names_round else [kind]
    if isinstance(result, Called):
        about.append(t("got the {card}", card=words.card_name(t, result.card)))
    if turn.kind == "ladder":
        about.append(t("holding {points}", points=cast.points(turn.stake)))
    if decision.helped in _HELP:
        about.append(t(_HELP[decision.helped]))
    cards = compared_cards(turn.question, turn.hand) if isinstance(turn, Ask) else ()
    sign, verdict = ("✕", t("Mistake")) if bad else ("✓", t("No mistake"))
    price: h.Node = None
    if decision.is_judged:
        cost, plus_minus, margin = _cost(t, [decision]).partition("±")
        price = [h.small[t("cost")], " ", cost, h.small[plus_minus, margin] if margin else None]
        why = _against_the_best(cast, decision)
    else:
        sign, verdict = "–", t("Not judged")
        why = t("Not judged: an undo had shown what was coming.")
    return h.li(class_={"bad": bad, "unjudged": not decision.is_judged})[
        h.span(".sign", {"aria-label": verdict}, role="img")[sign],
        h.div(".what")[
            h.strong[move_name(cast, turn, decision.move)],
            " ",
            h.span(".why")[why],
            h.small[" · ".join(about)],
            h.small[str(lines(cast, [result])[0])] if isinstance(result, Answered) else None,
        ],
        small_cards(t, (turned,) if turned else cards),
        h.span(".cost")[price] if price else None,
        links,
    ]

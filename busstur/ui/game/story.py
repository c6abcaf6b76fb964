"""What happened, in words."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import htpy as h

from busstur.engine import events as e
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene
from busstur.ui.kit import words

_NEWS_LINES, _LOG_LINES = 3, 4
_SIGNS = {"good": "✓", "bad": "✕"}


class StoryLine(NamedTuple):
    text: str
    # How it turned out, where that is worth a headline.
    upshot: str = ""
    tone: Literal["good", "bad", "plain"] = "plain"

    def __str__(self) -> str:
        return f"{self.text} {self.upshot}".strip()


def lines(cast: Cast, events: Iterable[e.Event]) -> list[StoryLine]:
    told = (
        _on_questions(cast, event)
        or _in_pyramid(cast, event)
        or _on_driver(cast, event)
        or _on_bus(cast, event)
        for event in events
    )
    return [line for line in told if line]


def news(cast: Cast, scene: Scene, key: object) -> h.Node:
    """The last few things that happened, under the upshot of the latest."""
    ends = [event for event in scene.news if isinstance(event, e.RideEnded)]
    turn, turned, events = scene.view.turn, scene.turned, ends or scene.news
    if scene.kind == "turn" and turn and turn.kind == "give":
        # A growing list of gifts would move the buttons from under the finger.
        events = [event for event in events if not isinstance(event, e.Gave)]
    told = lines(cast, events)[-_NEWS_LINES:]
    if not told:
        return None
    if turn and turned and turn.seat != turned.seat:
        # Another player's result must not look like that of the one whose turn it is.
        told = [StoryLine(str(line)) for line in told]
    main = next((line for line in reversed(told) if line.upshot), told[-1])
    details = " ".join(line.text if line is main else str(line) for line in told)
    return h.div(f".verdict.game-news.{main.tone}", {"data-id": f"news-{key}"})[
        h.span(".sign", {"aria-hidden": "true"})[_SIGNS[main.tone]]
        if main.tone in _SIGNS
        else None,
        h.p[h.strong[main.upshot] if main.upshot else None, h.span[details]],
    ]


def log(cast: Cast, events: Iterable[e.Event]) -> h.Node:
    """The latest first."""
    t, told = cast.t, lines(cast, events)
    if not told:
        return None
    items = [h.li[str(line)] for line in reversed(told)]
    latest, earlier = items[:_LOG_LINES], items[_LOG_LINES:]
    return h.section(".panel.game-log", {"data-id": "log"})[
        h.h2[t("What has happened")],
        h.ul[latest],
        h.details[h.summary[t("Before that")], h.ul[earlier]] if earlier else None,
    ]


def _on_questions(cast: Cast, event: e.Event) -> StoryLine | None:
    t = cast.t
    match event:
        case e.Called():
            return _call(cast, event)
        case e.Redrawn(card=card):
            return StoryLine(t("Shuffled back: {cards}.", cards=words.card_name(t, card)))
        case e.Snapped(penalty=penalty):
            return StoryLine(
                t("Snap: the dealer took {penalties}.", penalties=cast.penalties(penalty))
            )
        case e.Gave(seat=seat, to=to, amount=amount):
            given = {"whom": cast.whom(to), "penalties": cast.penalties(amount)}
            return StoryLine(t("{name} gave {whom} {penalties}.", name=cast.name(seat), **given))
    return None


def _call(cast: Cast, event: e.Called) -> StoryLine:
    t, taken = cast.t, cast.penalties(event.penalty)
    text = t(
        "{name} called “{call}” and got the {card}.",
        name=cast.name(event.seat),
        call=words.call_name(t, event.call).lower(),
        card=words.card_name(t, event.card),
    )
    if event.outcome == "win":
        return StoryLine(text, t("Right call!"), "good")
    if not event.penalty:
        return StoryLine(text, t("A miss."), "bad")
    if event.outcome == "tie":
        return StoryLine(text, t("Same rank: {penalties}.", penalties=taken), "bad")
    return StoryLine(text, t("A miss: {penalties}.", penalties=taken), "bad")


def _in_pyramid(cast: Cast, event: e.Event) -> StoryLine | None:
    t = cast.t
    match event:
        case e.PyramidTurned(card=card, worth=worth):
            turned = words.card_name(t, card)
            return StoryLine(t("New card: {card}, worth {n}.", card=turned, n=cast.amount(worth)))
        case e.Laid(seat=seat, card=card):
            laid = words.card_name(t, card)
            return StoryLine(t("{name} laid the {card}.", name=cast.name(seat), card=laid))
        case e.Claimed(seat=seat, at=at):
            pointing = {"name": cast.name(seat), "whom": cast.whom(at)}
            return StoryLine(t("{name} claimed the rank and pointed at {whom}.", **pointing))
        case e.Answered():
            return _answer(cast, event)
    return None


def _answer(cast: Cast, event: e.Answered) -> StoryLine:
    t, name = cast.t, cast.name(event.seat)
    reply = (
        t("{name} called the claim.", name=name)
        if event.challenged
        else t("{name} accepted the claim.", name=name)
    )
    taken = cast.penalties(event.penalty)
    price = t("{name} took {penalties}.", name=cast.name(event.loser), penalties=taken)
    upshot = t("It was a bluff!") if event.bluff else t("It was true.")
    people = [seat for seat in (event.seat, event.claimer) if not cast.players[seat].bot]
    if len(people) != 1:
        # Between two people, or two bots, the news is as good as it is bad.
        return StoryLine(f"{reply} {price}", upshot)
    return StoryLine(f"{reply} {price}", upshot, "bad" if event.loser in people else "good")


def _on_driver(cast: Cast, event: e.Event) -> StoryLine | None:
    t = cast.t
    match event:
        case e.Voted(seat=seat, chosen=chosen):
            return StoryLine(
                t("{name} voted for {whom}.", name=cast.name(seat), whom=cast.whom(chosen))
            )
        case e.Level(seats=seats):
            return StoryLine(t("Level: {names}.", names=t.all_of(map(cast.name, seats))))
        case e.Cut(seat=seat, card=card):
            cut = words.card_name(t, card)
            return StoryLine(t("{name} cut the {card}.", name=cast.name(seat), card=cut))
    return None


def _on_bus(cast: Cast, event: e.Event) -> StoryLine | None:
    t = cast.t
    match event:
        case e.Gathered():
            return StoryLine(t("The cards were gathered and shuffled."))
        case e.Restarted(anew=True) if cast.rules.bus.restart == "keep":
            return StoryLine(t("The row was dealt anew."))
        case e.Climbed(seat=seat, card=card, penalty=penalty):
            turned = words.card_name(t, card)
            text = t("{name} turned the {card}.", name=cast.name(seat), card=turned)
            if not penalty:
                return StoryLine(text, t("Safe!"), "good")
            price = cast.penalties(penalty)
            return StoryLine(text, t("Back to the bottom: {penalties}.", penalties=price), "bad")
        case e.RideEnded():
            return _ride_end(cast, event)
    return None


def _ride_end(cast: Cast, event: e.RideEnded) -> StoryLine:
    t = cast.t
    text = t.plural(
        "{name} took {penalties} in {n} attempt.",
        "{name} took {penalties} in {n} attempts.",
        event.attempts,
        name=cast.name(event.seat),
        penalties=cast.penalties(event.penalties),
    )
    match event.end:
        case "finished":
            return StoryLine(text, t("Off the bus!"), "good")
        case "unfinished":
            return StoryLine(text, t("Unfinished: the row outgrew the deck."), "bad")
        case "stopped":
            return StoryLine(text, t("The ride was stopped."), "bad")

"""What happened, in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

import htpy as h

from busstur.engine import events as e
from busstur.rules import LineBus, PilesBus, RowBus, Rules
from busstur.ui.game.cast import Cast
from busstur.ui.game.scene import Scene, Turned
from busstur.ui.kit import words
from busstur.ui.kit.felt import Tone, remark
from busstur.ui.kit.sounds import Sound

_NEWS_LINES, _LOG_LINES = 3, 4


class StoryLine(NamedTuple):
    text: str
    # How it turned out, where that is worth a headline.
    upshot: str = ""
    tone: Tone = "plain"

    def __str__(self) -> str:
        return f"{self.text} {self.upshot}".strip()


def lines(cast: Cast, events: Iterable[e.Event]) -> list[StoryLine]:
    return [_toned(cast, event, line) for event in events if (line := _line(cast, event))]


def _toned(cast: Cast, event: e.Event, line: StoryLine) -> StoryLine:
    """How an opponent fares is neither an alarm nor a triumph."""
    if isinstance(event, Turned | e.RideEnded | e.LadderEnded) and cast.is_opponent(event.seat):
        return line._replace(tone="plain")
    return line


def sound_of(cast: Cast, events: Sequence[e.Event]) -> Sound | None:
    """The sound that goes with some news. An opponent's card sounds like any card."""
    tone = next((line.tone for line in reversed(lines(cast, events)) if line.upshot), "plain")
    if tone == "plain":
        shows = Turned | e.PyramidTurned | e.Laid
        return "card" if any(isinstance(event, shows) for event in events) else None
    if isinstance(events[-1], e.Gave):
        # The call that won the gift has been heard.
        return None
    ends = any(isinstance(event, e.RideEnded | e.LadderEnded | e.PubWon) for event in events)
    return "wrong" if tone == "bad" else "done" if ends else "right"


def news(cast: Cast, scene: Scene, key: object) -> h.Node:
    """The last few things that happened, under the upshot of the latest."""
    ends = [event for event in scene.news if isinstance(event, e.RideEnded)]
    turn, turned, events = scene.view.turn, scene.turned, ends or scene.news
    if scene.kind == "turn" and turn and turn.kind == "give":
        # A growing list of gifts would move the buttons from under the finger.
        events = [event for event in events if not isinstance(event, e.Gave)]
    if scene.kind == "result":
        # The felt does not show the next attempt's cards yet.
        events = [event for event in events if not isinstance(event, e.Revealed)]
    told = lines(cast, events)[-_NEWS_LINES:]
    if not told:
        return None
    if turn and turned and turn.seat != turned.seat:
        # Another player's result must not look like that of the one whose turn it is.
        told = [StoryLine(str(line)) for line in told]
    main = next((line for line in reversed(told) if line.upshot), told[-1])
    details = " ".join(line.text if line is main else str(line) for line in told)
    return remark(main.tone, main.upshot, details, ".game-news", f"news-{key}")


def log(cast: Cast, events: Iterable[e.Event]) -> h.Node:
    """A panel with what has happened, the latest first."""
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


def _line(cast: Cast, event: e.Event) -> StoryLine | None:
    t = cast.t
    match event:
        case e.Called():
            return _call(cast, event)
        case e.Answered():
            return _answer(cast, event)
        case e.Climbed() | e.LineTurned():
            return _turned(cast, event)
        case e.RideEnded():
            return _ride_end(cast, event)
        case e.LadderEnded():
            return _ladder_end(cast, event)
        case e.Redrawn(card=card):
            text = t("Shuffled back: {cards}.", cards=words.card_name(t, card))
        case e.Snapped(penalty=penalty):
            text = t("Snap: the dealer took {penalties}.", penalties=cast.penalties(penalty))
        case e.Gave(seat=seat, to=to, amount=amount):
            given = {"whom": cast.whom(to), "penalties": cast.penalties(amount)}
            text = t("{name} gave {whom} {penalties}.", name=cast.name(seat), **given)
        case e.PyramidTurned(card=card, worth=worth):
            turned = words.card_name(t, card)
            text = t("New card: {card}, worth {n}.", card=turned, n=cast.amount(worth))
        case e.Laid(seat=seat, card=card):
            text = t("{name} laid the {card}.", name=cast.name(seat), card=words.card_name(t, card))
        case e.Claimed(seat=seat, at=at):
            pointing = {"name": cast.name(seat), "whom": cast.whom(at)}
            text = t("{name} claimed the rank and pointed at {whom}.", **pointing)
        case e.Voted(seat=seat, chosen=chosen):
            text = t("{name} voted for {whom}.", name=cast.name(seat), whom=cast.whom(chosen))
        case e.Level(seats=seats):
            text = t("Level: {names}.", names=cast.names(seats))
        case e.Cut(seat=seat, card=card):
            text = t("{name} cut the {card}.", name=cast.name(seat), card=words.card_name(t, card))
        case e.Gathered(cards=count) if _has_piles(cast) and count < len(cast.rules.deck):
            text = t("The stock ran out, so all but the top cards were shuffled.")
        case e.Gathered():
            text = t("The cards were gathered and shuffled.")
        case e.Revealed() if _has_piles(cast):
            text = t("The piles were laid out face up.")
        case e.Revealed(cards=cards):
            text = t("Turned for free: {cards}.", cards=words.card_names(t, cards))
        case e.Restarted(anew=True) if keeps_its_row(cast.rules):
            text = t("The row was dealt anew.")
        case e.Restarted() | e.PhaseBegan() | e.Passed() | e.DriverChosen() | e.PubWon():
            return None
        case _:
            assert_never(event)
    return StoryLine(text)


def keeps_its_row(rules: Rules) -> bool:
    return isinstance(rules.bus, RowBus) and rules.bus.restart == "keep"


def _has_piles(cast: Cast) -> bool:
    return isinstance(cast.rules.bus, PilesBus)


def _call(cast: Cast, event: e.Called) -> StoryLine:
    t, taken = cast.t, cast.penalties(event.penalty)
    fields = {
        "name": cast.name(event.seat),
        "call": words.call_name(t, event.call).lower(),
        "card": words.card_name(t, event.card),
    }
    if event.phase == "bus" and _has_piles(cast):
        top = words.card_names(t, event.hand)
        text = t("{name} called “{call}” on the {top} and got the {card}.", top=top, **fields)
    else:
        text = t("{name} called “{call}” and got the {card}.", **fields)
    if event.phase == "driver":
        # The others' calls decide whether this one is good news.
        upshot = t("Right call!") if event.outcome == "win" else t("A miss.")
        return StoryLine(f"{text} {upshot}")
    if event.outcome == "win":
        return StoryLine(text, t("Right call!"), "good")
    if not event.penalty:
        return StoryLine(text, t("A miss."), "bad")
    if event.outcome == "tie":
        return StoryLine(text, t("Same rank: {penalties}.", penalties=taken), "bad")
    return StoryLine(text, t("A miss: {penalties}.", penalties=taken), "bad")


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
    people = [seat for seat in (event.seat, event.claimer) if not cast.is_opponent(seat)]
    if len(people) != 1:
        # Between two people, or two bots, the news is as good as it is bad.
        return StoryLine(f"{reply} {price}", upshot)
    return StoryLine(f"{reply} {price}", upshot, "bad" if event.loser in people else "good")


def _turned(cast: Cast, event: e.Climbed | e.LineTurned) -> StoryLine:
    t, price = cast.t, cast.penalties(event.penalty)
    card = words.card_name(t, event.card)
    text = t("{name} turned the {card}.", name=cast.name(event.seat), card=card)
    if not event.penalty:
        return StoryLine(text, t("Safe!"), "good")
    if isinstance(event, e.Climbed):
        upshot = t("Back to the bottom: {penalties}.", penalties=price)
    elif event.added:
        upshot = t.plural(
            "{penalties}, and {n} more card.",
            "{penalties}, and {n} more cards.",
            event.added,
            penalties=price,
        )
    else:
        upshot = t("{penalties}, and no cards left to add.", penalties=price)
    return StoryLine(text, upshot, "bad")


def _ride_end(cast: Cast, event: e.RideEnded) -> StoryLine:
    t = cast.t
    fields = {"name": cast.name(event.seat), "penalties": cast.penalties(event.penalties)}
    if isinstance(cast.rules.bus, LineBus):
        text = t("{name} took {penalties}.", **fields)
    else:
        text = t.plural(
            "{name} took {penalties} in {n} attempt.",
            "{name} took {penalties} in {n} attempts.",
            event.attempts,
            **fields,
        )
    match event.end:
        case "finished":
            return StoryLine(text, t("Off the bus!"), "good")
        case "unfinished":
            return StoryLine(text, t("Unfinished: the row outgrew the deck."), "bad")
        case "stopped":
            return StoryLine(text, t("The ride was stopped."), "bad")
        case other:
            assert_never(other)


def _ladder_end(cast: Cast, event: e.LadderEnded) -> StoryLine:
    t, name = cast.t, cast.name(event.seat)
    if not event.prize:
        return StoryLine(t("{name} fell off the ladder.", name=name), t("No points."), "bad")
    prize = t("Prize: {points}.", points=cast.points(event.prize))
    return StoryLine(t("{name} stepped off the ladder.", name=name), prize, "good")

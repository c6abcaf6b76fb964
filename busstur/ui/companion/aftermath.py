"""What the companion says after a card: what it came to, what to do, and what may be told."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.coach.advice import Advice, advise
from busstur.engine import Choice, Companion, Move, View
from busstur.engine import events as e
from busstur.engine.moves import GO_ON, PASS, STOP
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus
from busstur.ui.companion.next_card import cast_of
from busstur.ui.game import coaching, prompts, story
from busstur.ui.game.portion import Portion
from busstur.ui.game.scene import Turned
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.rule_names import restart_rule

# With more players, a button has only the number, so that thirteen fit on a phone.
_NAMED_BUTTONS = 4


def results(t: Translator, count: Companion) -> str:
    """What the last card, and the choices after it, came to."""
    cast, said = cast_of(t, count), []
    for event in count.position.news:
        if isinstance(event, e.Called) and count.position.can_miss:
            said.append(t("{name}: counted as a right call.", name=cast.name(event.seat)))
        elif isinstance(event, Turned):
            # The card has just been shown, and the call may not have been told.
            said.append(f"{cast.name(event.seat)}: {story.lines(cast, [event])[0].upshot}")
        elif not isinstance(event, e.Gathered | e.Restarted | e.Redrawn | e.Level):
            said += map(str, story.lines(cast, [event]))
    return " ".join(said)


def cues(t: Translator, count: Companion) -> str:
    """What the table must do with its cards before the next one is turned."""
    view, news, said = count.position.view, count.position.news, []
    rules = view.rules
    for event in news:
        match event:
            case e.Redrawn():
                said.append(t("Same rank: shuffle it back and draw again."))
            case e.PhaseBegan(phase="pyramid"):
                if deal := rules.questions.deal:
                    said.append(
                        t.plural(
                            "Deal each player {n} card face down.",
                            "Deal each player {n} cards face down.",
                            deal,
                        )
                    )
                said.append(t("Time for the pyramid: lay out {n} cards.", n=rules.pyramid_cards))
            case e.PhaseBegan(phase="bus") if view.rides:
                gathered = any(isinstance(each, e.Gathered) for each in news)
                said += _to_the_bus(t, view, gathered=gathered)
            case e.Gathered() if view.phase == "questions":
                said.append(t("Gather all the cards and shuffle."))
            case e.Gathered(cards=n) if isinstance(rules.bus, PilesBus) and n < len(rules.deck):
                said.append(t("The stock is empty: shuffle all but the top cards."))
            case e.Restarted():
                said += _after_a_miss(t, view, event)
    return " ".join(said)


def _to_the_bus(t: Translator, view: View, *, gathered: bool) -> list[str]:
    said, size = [t("Time for the bus!")], sum(map(len, view.rides[0].rows))
    said += [t("Gather all the cards and shuffle.")] * gathered
    match view.rules.bus:
        case PilesBus():
            said.append(t.plural("Lay out {n} card face up.", "Lay out {n} cards face up.", size))
        case RowBus(drivers=2):
            said.append(t("Lay out a row of {n} for each driver.", n=size))
        case RowBus() | PyramidBus() | LineBus():
            said.append(
                t.plural("Lay out {n} card face down.", "Lay out {n} cards face down.", size)
            )
        case other:
            assert_never(other)
    if not all(map(all, view.hands)):
        said.append(t("For a full count, enter the hands as cards seen outside the game."))
    return said


def _after_a_miss(t: Translator, view: View, restart: e.Restarted) -> list[str]:
    match bus := view.rules.bus:
        case RowBus() | PyramidBus():
            anew = t("Shuffle this ride’s cards back, and lay it out anew.")
            row = next(ride.rows[0] for ride in view.rides if ride.seat == restart.seat)
            grown = [t("The row has {n} cards.", n=len(row))] * bus.growing
            return [anew if restart.anew else restart_rule(t, bus.restart), *grown]
        case PilesBus():
            return [t("Back to the first pile.")]
        case LineBus():
            return []
        case _:
            assert_never(bus)


def anyone_may_lay(count: Companion) -> bool:
    """Whether a card may be laid from hands that the companion does not know."""
    offer = count.position.choice
    return bool(offer and offer.kind == "lay" and count.rules.questions.deal)


def choice_prompt(t: Translator, count: Companion, choice: Choice) -> str:
    cast, due = cast_of(t, count), count.position.due
    if anyone_may_lay(count):
        return t("Who lays a card? Go clockwise.")
    if choice.kind != "vote":
        asked = prompts.question(cast, count.position.view, choice)
        return asked if choice.kind == "ladder" else f"{cast.name(choice.seat)}: {asked}"
    if len(due) == 1:
        return t("{names} must ride the bus", names=cast.name(due[0]))
    if len(due) == len(choice.moves):
        return t("Settle who rides the bus, and tap the player.")
    level = t("Level: {names}.", names=t.all_of(map(cast.name, due)))
    return f"{level} " + t("Settle who rides the bus, and tap the player.")


def _ladder_advice(count: Companion) -> Advice | None:
    """The coach's advice on the ladder. It assumes a fresh shuffle, and is otherwise left out."""
    offer, view = count.position.choice, count.position.view
    if not offer or offer.kind != "ladder" or len(count.seen) > len(view.hands[offer.seat]):
        return None
    return advise(replace(view, turn=offer, seat=offer.seat))


def ladder_odds(t: Translator, count: Companion) -> str:
    if not (advice := _ladder_advice(count)):
        return ""
    return t(
        "Points to expect: {onward} by going on with the best play, and {kept} by stopping.",
        onward=t.number(advice.points[GO_ON], 2),
        kept=t.number(advice.points[STOP]),
    )


def gift_words(t: Translator, count: Companion, advice: Advice) -> str:
    """Whom the coach would give to, and why."""
    view = count.position.giving
    assert view is not None
    return " ".join(coaching.explained(cast_of(t, count), view, advice))


def choice_buttons(
    t: Translator,
    count: Companion,
    choice: Choice,
    portion: Portion,
    bind: Callable[[Move], Binding],
) -> h.Element:
    cast, advice, buttons = cast_of(t, count), _ladder_advice(count), []
    for move in sorted(portion.offered(choice), key=lambda move: (move == PASS, move.target)):
        if move == PASS and choice.kind == "give":
            buttons.append(button(t("Skip it"), bind(move)))
        elif move.verb not in ("give", "claim", "vote"):
            name, best = prompts.move_name(cast, choice, move), advice and move in advice.best
            buttons.append(button(name, bind(move), "primary" if best else "plain"))
        else:
            due = move.verb == "vote" and move.target in count.position.due
            buttons.append(_seat_button(t, count, move.target, bind(move), due=due))
    return h.div(".row", {"data-id": f"moves-{choice.kind}-{choice.seat}"})[buttons]


def laying_buttons(
    t: Translator, count: Companion, bind: Callable[[int | None], Binding]
) -> h.Element:
    return h.div(".row", {"data-id": "laying"})[
        [_seat_button(t, count, seat, bind(seat)) for seat in count.position.due],
        button(t("Nobody"), bind(None)),
    ]


def _seat_button(
    t: Translator, count: Companion, seat: int, binding: Binding, *, due: bool = False
) -> h.Element:
    name = cast_of(t, count).name(seat)
    label = name if count.players <= _NAMED_BUTTONS else str(seat + 1)
    return button(label, {**binding, "aria-label": name}, "primary" if due else "plain")

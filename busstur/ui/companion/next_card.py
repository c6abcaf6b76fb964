"""What the real-deck companion shows: the next card, what the last one led to, and the count."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import htpy as h

from busstur.cards import Cards, cards_in
from busstur.coach.advice import odds_of
from busstur.engine import Ask, Choice, Companion, Move, Player
from busstur.engine import events as e
from busstur.engine.moves import AS_CALL, PASS
from busstur.engine.view import RideView
from busstur.i18n import Translator
from busstur.rules.bus import face_value
from busstur.ui.game import prompts, story
from busstur.ui.game.cast import Cast
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_back, card_face, small_cards
from busstur.ui.kit.controls import Binding, button, panel, toggle
from busstur.ui.kit.reasons import call_counts, deck_grid
from busstur.ui.kit.rule_names import restart_rule

_HEADING = h.h2(".question", {"data-focus": True}, tabindex="-1")


def cast_of(t: Translator, count: Companion) -> Cast:
    return Cast(t, (Player(),) * count.players, count.rules)


def _whose(t: Translator, count: Companion) -> str:
    cast, view, ask = cast_of(t, count), count.position.view, count.turn
    if ask and ask.phase == "bus":
        return f"{cast.name(ask.seat)} · " + t("On the bus, card {n}", n=len(ask.hand) + 1)
    if ask:
        return cast.name(ask.seat)
    if view.phase == "bus":
        [ride] = view.rides
        return f"{cast.name(ride.seat)} · " + t("Turn a card in row {n}", n=ride.place + 1)
    if view.phase == "pyramid" and count.position.possible:
        place = t("Card {n} of {total}", n=len(view.turned) + 1, total=len(view.pyramid))
        return f"{t('Pyramid')} · {place}"
    return ""


def _question(t: Translator, count: Companion) -> str:
    view = count.position.view
    if count.turn:
        return words.question_text(t, count.turn.question)
    if view.winner is not None:
        return t("{name} got all four right!", name=cast_of(t, count).name(view.winner))
    if view.phase == "over":
        return t("Round {n} is over", n=view.round)
    return t("Which card was turned?") if count.position.possible else t("No cards are left.")


def _advice(t: Translator, count: Companion) -> str:
    ask, left = count.turn, cards_in(count.position.possible)
    if ask and ask.known:
        card = words.card_name(t, ask.known)
        return t("This card has been face up: it is the {card}.", card=card)
    if ask:
        odds = odds_of(ask, count.rules)
        best = odds.calls[odds.best[0]]
        return f"{words.best_calls(t, odds.best)} {words.count_of(t, best)} ({t.percent(best.win)})"
    if left and count.position.view.phase == "bus":
        stopping = Fraction(sum(bool(face_value(card)) for card in left), len(left))
        chance = words.exact_chance(t, stopping)
        return t("The chance that it ends the climb is {chance}.", chance=chance)
    return ""


def spoken_turn(t: Translator, count: Companion) -> str:
    whose = _whose(t, count) if count.position.possible else ""
    return " ".join(filter(None, [whose and f"{whose}:", _question(t, count), _advice(t, count)]))


def next_card(t: Translator, count: Companion, below: h.Node) -> h.Node:
    """Of one height whatever is asked, so that the keys below stay under the thumb."""
    hand, advice = count.turn.hand[-3:] if count.turn else (), _advice(t, count)
    going_on = bool(count.position.possible)
    return h.div(".companion-turn")[
        h.p[_whose(t, count)] if going_on else None,
        _HEADING[_question(t, count)],
        h.div(".small-cards")[[card_face(t, card, small=True) for card in hand], card_back(t)]
        if going_on
        else None,
        h.p(".companion-advice")[advice] if advice else None,
        below,
    ]


def without_question(t: Translator) -> h.Node:
    return h.div(".companion-turn")[
        _HEADING[t("Which card was turned?")],
        h.div(".small-cards")[card_back(t)],
        h.p[t("It is counted as seen, and answers no question.")],
    ]


def calls(t: Translator, ask: Ask, told: Move | None, bind: Callable[[Move], Binding]) -> h.Node:
    return h.div(".companion-calls", {"aria-label": t("The player’s call")}, role="group")[
        [toggle(words.call_name(t, AS_CALL[move]), move == told, bind(move)) for move in ask.moves]
    ]


def understood_text(t: Translator, cards: Cards) -> str:
    return t("Entered: {cards}.", cards=words.card_names(t, cards))


def understood(t: Translator, cards: Cards) -> h.Node:
    if not cards:
        return h.p[t("Tap the call, and then the card’s rank and suit.")]
    return [
        small_cards(t, cards),
        h.p(class_={"unseen": len(cards) > 1})[understood_text(t, cards)],
    ]


def results(t: Translator, count: Companion) -> str:
    """What the last card, and the choices after it, came to."""
    cast, said = cast_of(t, count), []
    for event in count.position.news:
        if isinstance(event, e.Called) and count.position.can_miss:
            said.append(t("{name}: counted as a right call.", name=cast.name(event.seat)))
        elif isinstance(event, e.Called | e.Climbed):
            # The card has just been shown, and the call may not have been told.
            said.append(f"{cast.name(event.seat)}: {story.lines(cast, [event])[0].upshot}")
        elif not isinstance(event, e.Gathered | e.Restarted | e.Redrawn | e.Level):
            said += map(str, story.lines(cast, [event]))
    return " ".join(said)


def cues(t: Translator, count: Companion) -> str:
    """What the table must do with its cards before the next one is turned."""
    view, said = count.position.view, []
    gathered = any(isinstance(event, e.Gathered) for event in count.position.news)
    for event in count.position.news:
        match event:
            case e.Redrawn():
                said.append(t("Same rank: shuffle it back and draw again."))
            case e.PhaseBegan(phase="pyramid"):
                said.append(t("Time for the pyramid: lay out {n} cards.", n=len(view.pyramid)))
            case e.PhaseBegan(phase="bus") if view.rides:
                said.append(t("Time for the bus!"))
                said += [t("Gather all the cards and shuffle.")] * gathered
                said.append(_lay_out(t, view.rides))
            case e.Gathered() if view.phase == "questions":
                said.append(t("Gather all the cards and shuffle."))
            case e.Restarted(anew=True):
                said.append(t("Shuffle this ride’s cards back, and lay it out anew."))
            case e.Restarted(anew=False):
                said.append(restart_rule(t, count.rules.bus.restart))
        if isinstance(event, e.Restarted) and count.rules.bus.growing:
            [row] = next(ride.rows for ride in view.rides if ride.seat == event.seat)
            said.append(t("The row has {n} cards.", n=len(row)))
    return " ".join(said)


def _lay_out(t: Translator, rides: Sequence[RideView]) -> str:
    size = sum(map(len, rides[0].rows))
    if len(rides) > 1:
        return t("Lay out a row of {n} for each driver.", n=size)
    return t.plural("Lay out {n} card face down.", "Lay out {n} cards face down.", size)


def choice_prompt(t: Translator, count: Companion, choice: Choice) -> str:
    cast, due = cast_of(t, count), count.position.due
    if choice.kind != "vote":
        return f"{cast.name(choice.seat)}: {prompts.question(cast, count.position.view, choice)}"
    if len(due) == 1:
        return t("{names} must ride the bus", names=cast.name(due[0]))
    if len(due) == len(choice.moves):
        return t("Settle who rides the bus, and tap the player.")
    level = t("Level: {names}.", names=t.all_of(map(cast.name, due)))
    return f"{level} " + t("Settle who rides the bus, and tap the player.")


def choice_buttons(
    t: Translator, count: Companion, choice: Choice, portion: int, bind: Callable[[Move], Binding]
) -> h.Element:
    """A player's button is only their number, so that thirteen fit on a phone."""
    cast, buttons = cast_of(t, count), []
    for move in sorted(choice.moves, key=lambda move: (move == PASS, move.target)):
        if move == PASS and choice.kind == "give":
            buttons.append(button(t("Skip it"), bind(move)))
        elif move.verb not in ("give", "claim", "vote"):
            buttons.append(button(prompts.move_name(cast, choice, move), bind(move)))
        elif move.verb != "give" or move.amount == portion:
            due = move.verb == "vote" and move.target in count.position.due
            named = {**bind(move), "aria-label": cast.name(move.target)}
            label = cast.name(move.target) if count.players <= 4 else str(move.target + 1)
            buttons.append(button(label, named, "primary" if due else "plain"))
    return h.div(".row", {"data-id": f"moves-{choice.kind}-{choice.seat}"})[buttons]


def the_count(t: Translator, count: Companion) -> h.Element:
    title = t("Left in the deck: {n}", n=count.position.view.unseen.bit_count())
    if not count.turn:
        return panel(title, small_cards(t, count.seen))
    odds = odds_of(count.turn, count.rules)
    return panel(
        title,
        call_counts(t, odds),
        h.h3[t("Count the cards: {call}", call=words.call_name(t, odds.best[0]))],
        deck_grid(t, odds, odds.best[0]),
    )

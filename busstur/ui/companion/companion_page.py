"""The companion for a real deck: enter each card, and see the odds for the next question."""

from collections.abc import Callable, Mapping
from itertools import takewhile

import htpy as h

from busstur.base.errors import InputError, RulesError
from busstur.cards import Card, Cards, Suit, read_cards
from busstur.coach.advice import Advice, advise, bears_on_round
from busstur.engine import Choice, Companion, Move
from busstur.engine.entries import Entry
from busstur.engine.moves import LAY, PASS
from busstur.rules import RowBus
from busstur.rules.files import rules_link
from busstur.rules.table import table_sizes
from busstur.ui.companion import aftermath
from busstur.ui.companion import next_card as shown
from busstur.ui.game.portion import Portion
from busstur.ui.kit.card_entry import rank_and_suit, typing_form
from busstur.ui.kit.controls import Binding, button, panel, slider, toggle
from busstur.ui.kit.option_words import rules_summary, table_sentence
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import COMPANION_KEY
from busstur.ui.kit.positions import analysis_link
from busstur.ui.kit.rule_sets import rule_set_choice
from busstur.ui.kit.visit import Visit

_ADVICE_AFTER_MS = 300


def _ends_in_an_untold_pass(count: Companion) -> bool:
    """Whether the last entry is a pass that was only implied, by naming a later player."""
    return count.entries[-1:] == (Entry("play", PASS),) and aftermath.anyone_may_lay(count.undo())


def _handing_out(count: Companion) -> int:
    """The place of the entry that won the penalties which are being handed out."""
    gifts = takewhile(
        lambda e: isinstance(e.what, Move) and e.what.verb == "give", count.entries[::-1]
    )
    return len(count.entries) - len(list(gifts))


class RealDeck(Page):
    gift_advice: Advice | None
    has_asked_coach: bool

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.typed = 0
        self._load()

    def stored(self, items: Mapping[str, str | None]) -> None:
        if COMPANION_KEY in items:
            self._load()

    def _load(self) -> None:
        """Read the stored count. An unreadable one is left alone until a new count is asked for."""
        self.count, record = Companion(self.visit.rules), self.visit.store.get(COMPANION_KEY)
        self.unreadable: InputError | None = None
        try:
            self.count = Companion.from_json(record) if record else self.count
        except InputError as error:
            self.unreadable = error
        # Whether cards leave the deck outside the game, as when one is shown by accident.
        self.just_seen = any(verb == "see" for verb, _ in self.count.entries[-1:])
        self.picked: int | Suit | None = None
        self.portion = Portion()
        self._settle()

    def _settle(self) -> None:
        cards = [what for _, what in self.count.entries if isinstance(what, Card)]
        self.understood, self.keyboard = Cards(cards[-1:]), False
        self.gift_advice, self.has_asked_coach = None, False

    def keep(self, count: Companion, said: str = "") -> None:
        t = self.t
        self.count, self.unreadable, self.visit.notice = count, None, None
        self.visit.store.set(COMPANION_KEY, count.to_json())
        self._settle()
        told = [aftermath.results(t, count), aftermath.cues(t, count)]
        told += [aftermath.ladder_odds(t, count), shown.spoken_turn(t, count)]
        self.visit.announce(" ".join(filter(None, [said, *([] if self.just_seen else told)])))

    def enter(self, cards: Cards) -> None:
        count = self.count
        for card in cards:
            count = count.see(card) if self.just_seen else count.deal(card)
        self.keep(count, shown.understood_text(self.t, cards))
        self.understood, self.picked = cards, None

    def pick(self, part: int | Suit) -> None:
        first, self.picked = self._half_a_card(), part
        match first, part:
            case (int(rank), str(suit)) | (str(suit), int(rank)):
                self.picked = None
                self.enter(Cards([Card(rank, suit)]))

    def _half_a_card(self) -> int | Suit | None:
        """The rank or suit that is known so far. A laid card must have the turned card's rank."""
        showing = None if self.just_seen else self.count.position.showing
        return showing.rank if showing else self.picked

    def type_cards(self, form: dict[str, str]) -> None:
        if cards := read_cards(form.get("cards", ""), self.t.language):
            self.enter(cards)
            self.typed, self.keyboard = self.typed + 1, True

    def play(self, move: Move) -> None:
        if move != self.count.position.call:
            self.keep(self.count.play(move))

    def give(self, to: int, handing_out: object) -> None:
        offer = self.count.position.choice
        if offer and offer.kind == "give" and handing_out == _handing_out(self.count):
            self.play(Move("give", to, self.portion.of(offer)))

    def advise_on_gift(self, entries: int) -> None:
        view = self.count.position.giving
        if not view or entries != len(self.count.entries):
            return
        # Set first, or the timer would ask again without end if the coach fails.
        self.has_asked_coach = True
        if advice := advise(view):
            self.visit.announce(aftermath.gift_words(self.t, self.count, advice))
            self.gift_advice = advice

    def lay(self, seat: int | None) -> None:
        """Let this seat lay a card, after those before it pass. With no seat, they all pass."""
        count, due = self.count, self.count.position.due
        for _ in takewhile(lambda each: each != seat, due):
            count = count.play(PASS)
        self.keep(count if seat is None else count.play(LAY))

    def miss(self) -> None:
        self.keep(self.count.miss())

    def set_just_seen(self, on: bool) -> None:
        self.just_seen = on

    def undo(self) -> None:
        """If a rank or a suit has been tapped without the other, only that is taken back."""
        count, self.picked = self.count if self.picked else self.count.undo(), None
        while count is not self.count and _ends_in_an_untold_pass(count):
            count = count.undo()
        self.keep(count, self.t("The last entry is taken back."))

    def begin(self, change: Callable[[Companion], Companion]) -> None:
        """Start the bus, or put all the cards back, as a new round or a new game does."""
        count, self.just_seen, self.picked = change(self.count), False, None
        is_whole = change is not Companion.start_bus
        self.keep(count, self.t("All the cards are back in the deck.") if is_whole else "")

    def set_players(self, players: str) -> None:
        if players.isdecimal():
            self.keep(self.count.changed(self.count.rules, int(players)))

    def take_chosen_rules(self) -> None:
        self.keep(self.count.changed(self.visit.rules, self.count.players))

    def keep_own_rules(self) -> None:
        self.visit.choose_rules(self.count.rules)

    def _follow_chosen_rules(self) -> None:
        """Give an empty count the visitor's rules, with as many players as fit."""
        count, rules = self.count, self.visit.rules
        if count.is_new and count.rules != rules:
            try:
                self.count = count.changed(rules, count.players)
            except RulesError as error:
                self.count = count.changed(rules, table_sizes(rules)[-1])
                self.visit.tell(error.say(self.t))

    def render(self) -> h.Node:
        self._follow_chosen_rules()
        t, count = self.t, self.count
        self.portion.follow(_handing_out(count))
        if self.unreadable:
            fresh = button(t("Start a new count"), self.tap(self.keep, count), "primary")
            return panel(t("With a real deck"), h.p[self.unreadable.say(t)], h.div[fresh])
        return h.div(".split.companion")[
            h.div(".stack")[
                self._other_rules(),
                h.section(".felt", {"data-id": "felt"})[
                    self._turn(), self._keys(), self._aftermath(), shown.on_the_table(t, count)
                ],
                h.div(".panel", {"data-id": "actions"})[
                    self._actions(),
                    typing_form(t, self.submit(self.type_cards), self.typed, focus=self.keyboard),
                ],
            ],
            h.div(".stack")[
                shown.the_seats(t, count),
                shown.the_count(t, count),
                self._settings(),
            ],
        ]

    def _turn(self) -> h.Node:
        t, count = self.t, self.count
        if self.just_seen:
            return shown.without_question(t)
        below: h.Node = None
        if ask := count.turn:
            below = shown.calls(t, ask, count.position.call, lambda m: self.setting(self.play, m))
        elif count.position.view.phase == "over":
            again = self.tap(self.begin, Companion.reshuffle)
            below = button(t("Next round"), again, "primary", key="N")
        elif count.position.showing and not count.position.choice:
            is_claim = count.rules.pyramid and count.rules.pyramid.kind == "bluff"
            below = button(t("It was a bluff"), self.tap(self.play, PASS)) if is_claim else None
        return shown.next_card(t, count, below)

    def _keys(self) -> h.Node:
        t, count, position = self.t, self.count, self.count.position
        left = position.view.unseen if self.just_seen else position.possible
        can_undo = bool(self.picked or count.entries or count.before)
        undo = button(t("Undo"), self.setting(self.undo), key="U", disabled=not can_undo)
        return [
            rank_and_suit(
                t,
                count.rules.ranking,
                left,
                self._half_a_card(),
                lambda part: self.setting(self.pick, part),
            ),
            h.div(".companion-last")[
                shown.understood(t, self.understood, is_called=bool(count.turn)), undo
            ],
        ]

    def _aftermath(self) -> h.Node:
        """What the last card led to. It stands below the keys, so that they never move."""
        t, count, position = self.t, self.count, self.count.position
        results, cues = aftermath.results(t, count), aftermath.cues(t, count)
        miss = button(t("It was a miss"), self.setting(self.miss), key="M")
        return [
            h.div(".companion-results", {"data-id": "results"})[
                h.p[results], miss if position.can_miss else None
            ]
            if results
            else None,
            h.p(".companion-cue", {"data-id": "cues"})[cues] if cues else None,
            self._choice(position.choice) if position.choice else None,
        ]

    def _choice(self, offer: Choice) -> h.Element:
        t, count = self.t, self.count
        odds = aftermath.ladder_odds(t, count)
        return h.div(".companion-choice", {"data-id": "choice"})[
            h.p[aftermath.choice_prompt(t, count, offer)],
            h.div[odds] if odds else None,
            aftermath.laying_buttons(t, count, lambda seat: self.tap(self.lay, seat))
            if aftermath.anyone_may_lay(count)
            else aftermath.choice_buttons(t, count, offer, self.portion, self._bind_move),
            self.portion.picker(self, offer),
            self._gift_advice(),
        ]

    def _gift_advice(self) -> h.Node:
        """It plays the round out, so it comes a moment after the card, and below the buttons."""
        t, count = self.t, self.count
        view = None if self.has_asked_coach else count.position.giving
        if self.gift_advice:
            said = aftermath.gift_words(t, count, self.gift_advice)
            return h.div(".companion-advice", {"data-id": "gift-advice"})[
                h.b[t("The coach")], ": ", said
            ]
        if view and view.turn and bears_on_round(view.turn, view.rules):
            return self.timer(_ADVICE_AFTER_MS, self.advise_on_gift, len(count.entries))
        return None

    def _bind_move(self, move: Move) -> Binding:
        if move.verb != "give":
            return self.tap(self.play, move)
        return self.portion.bind(self, self.give, move.target)

    def _actions(self) -> h.Node:
        t, count, on_bus = self.t, self.count, self.count.round_counts
        flip = self.setting(self.set_just_seen, not self.just_seen)
        again = t("Next round") if on_bus else t("We reshuffled")
        nothing_to_shuffle = not (count.entries and (count.seen or on_bus))
        gather = self.tap(self.begin, Companion.gather)
        bus = self.tap(self.begin, Companion.start_bus)
        return h.div(".row")[
            button(t("We gathered all the cards"), gather, disabled=not count.position.can_gather)
            if on_bus and isinstance(count.rules.bus, RowBus)
            else None,
            button(again, self.tap(self.begin, Companion.reshuffle), disabled=nothing_to_shuffle),
            button(t("The bus starts"), bus, disabled=on_bus)
            if count.rules.game == "full"
            else None,
            button(t("New game"), self.tap(self.begin, Companion.new_game)),
            toggle(t("Cards seen outside the game"), self.just_seen, flip),
            analysis_link(self, odds) if (odds := shown.next_odds(count)) else None,
        ]

    def _other_rules(self) -> h.Node:
        """An offer to change the rules, as a count that is under way never does so unasked."""
        t, own, chosen = self.t, self.count.rules, self.visit.rules
        if own == chosen:
            return None
        return h.div(".panel", {"data-id": "other-count", "data-show": rules_link(chosen)})[
            h.p[t("This count follows other rules: {rules}.", rules=rules_summary(t, own))],
            h.p[t("You have now chosen: {rules}.", rules=rules_summary(t, chosen))],
            h.div(".row")[
                button(t("Count by the new rules"), self.tap(self.take_chosen_rules), "primary"),
                button(t("Keep the count’s rules"), self.tap(self.keep_own_rules)),
            ],
        ]

    def _settings(self) -> h.Node:
        t, count = self.t, self.count
        sizes = range(1, table_sizes(count.rules).stop)
        players = t("Players at the table: {n}", n=count.players)
        return panel(
            t("At your table"),
            slider(players, sizes, count.players, self.change(self.set_players))
            if len(sizes) > 1
            else None,
            rule_set_choice(self),
            h.p(".muted")[table_sentence(t, self.visit.rules)],
            h.p[h.a(self.link("game-setup", back="companion"))[t("Change the house rules")]],
        )

"""Everything that is sent to one phone, over whole games by many rules."""

import random
import re
import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from busstur import Player, house_rules
from busstur.base.errors import FileError
from busstur.cards.letters import to_letters
from busstur.rules.table import table_sizes
from busstur.tables.record import TABLE_RECORD
from busstur.tables.shared_game import SharedGame
from busstur.tables.shared_table import SharedTable
from busstur.tables.table_file import TableFile
from tests.hidden_cards import cards_named, picked_up_by_others, shown_to
from tests.rule_sets import drawn_rules
from tests.ui.game.shared.phones import Party, Phone, scan

KINDS = {
    "dealt-lay": {"questions": [], "pyramid": "lay"},
    "dealt-bluff": {"questions": [], "pyramid": "bluff"},
    "lay": {"questions": ["colour", "higher-lower"], "pyramid": "lay"},
    "bluff": {"questions": ["colour", "higher-lower"], "pyramid": "bluff"},
    "plain": {"pyramid": "none"},
}
BUTTON = re.compile(r'<button[^>]* data-do="((?:answer|give|run_on)-\w+)"')
PICK_UP = "Pick up the cards"


class Spy(Phone):
    """Keeps all that it is sent."""

    def _show(self, frame):
        self.__dict__.setdefault("received", []).append(frame)
        super()._show(frame)


def store(file, record):
    with closing(sqlite3.connect(file.path)) as db, db:
        db.execute("UPDATE tables SET record = ?", [TABLE_RECORD.write(record)])


def as_reloaded(phone):
    """Controls are named after an object's place in memory."""
    html = Phone(phone.frame["place"]["query"], storage=phone.storage).frame["html"]
    return re.sub(r'data-do="[^"]*"', "", html)


def with_other_hidden_cards(table, known, rng):
    """The same table with the other cards swapped about, unless that would change what was seen."""
    record, game = deepcopy(table.record), table.shared.game
    letters = to_letters(sorted(set(game.deck) - known))
    swap = str.maketrans(letters, "".join(rng.sample(letters, len(letters))))
    record.rounds = [r._replace(shuffles=r.shuffles.translate(swap)) for r in record.rounds]
    try:
        return record if SharedGame(record, 0).game.events == game.events else None
    except FileError:
        return None


def move_for_someone(file, others, rng):
    tables = [file.latest(each) for each in others]
    for table in rng.sample(tables, len(tables)):
        if table.chair.is_looking:
            return file.change(table, SharedTable.pick_up)
        if asked := table.shared.asked(table.seat):
            move = rng.choice(asked.turn.moves), table.shared.position(table.seat)
            return file.change(table, lambda now, move=move: now.play(*move))
    return None


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_no_frame_depends_on_a_hidden_card(clock, hosted, stack, kind, seed):
    rng, file = random.Random(f"{kind} {seed}"), TableFile(hosted)
    drawn = iter(lambda: drawn_rules(rng, game="full", **KINDS[kind]), None)
    rules = next(each for each in drawn if 3 in table_sizes(each) and each.pyramid_cards <= 10)
    stack(seed=seed)
    invitation = file.open_table(rules, "host").invitation
    others = [file.read(invitation, key) for key in ("host", "friend")]
    phone = Spy(f"?page=game-table&invitation={invitation}")
    file.change(others[0], lambda table: table.sit_down("Åse"))
    # Every third time it is the laptop, which has no seat.
    if seed == 2:
        file.change(others[0], lambda table: table.add_bot(Player("Bo", "counting")))
    else:
        phone.submit(name="Bo")
    file.change(others[1], lambda table: table.sit_down("Cy"))
    file.change(others[0], SharedTable.start)
    phone.listen()
    seat, seen, compared, on_bus = phone.table.seat, set(), 0, 0
    found = set()
    while on_bus < 4 and not phone.game.is_over:
        before = len(phone.game.history)
        if (buttons := BUTTON.findall(phone._shown)) and rng.random() < 0.7:
            phone.send(event="act", name=rng.choice(buttons), turn=phone.frame["turn"])
        elif PICK_UP in phone._shown and rng.random() < 0.5:
            phone.click(PICK_UP)
        elif not move_for_someone(file, others, rng):
            clock.now += 6
            phone.run_timers()
        phone.listen()
        game = phone.game
        on_bus += game.phase == "bus"
        seen |= shown_to(game, seat, before)
        for frame in phone.received:
            named = cards_named(f"{frame['html']} {frame['effects']}")
            assert named <= seen
            found |= named
            if 'data-phase="pyramid" data-scene="turn"' in frame["html"]:
                assert not named & picked_up_by_others(game, seat)
        phone.received.clear()
        is_sampled = rng.random() < 0.06 or not compared
        table = phone.table
        is_at_rest = is_sampled and not table.is_due(clock.now)
        if is_at_rest and (swapped := with_other_hidden_cards(table, seen, rng)):
            shown = as_reloaded(phone)
            store(file, swapped)
            assert as_reloaded(phone) == shown
            store(file, table.record)
            compared += 1
    assert compared
    assert found


@pytest.mark.parametrize("kind", ["lay", "bluff"])
def test_a_reload_of_any_seat_after_any_move_shows_no_hand_that_is_picked_up(clock, kind):
    rules = house_rules("swedish", deck=32, rows=3, **KINDS[kind])
    party, rng = Party(clock, rules, people=2, bots=1), random.Random(kind)
    party.phones.append(scan(party.host))
    # By the test's own count, and not the table's.
    looking = {0, 1}
    while party.game.phase != "bus":
        phone = rng.choice([each for each in party.phones if each.moves] or [None])
        if phone is None:
            party.wait()
        else:
            button = rng.choice(phone.moves)
            looking -= {phone.table.seat} if PICK_UP in button.text else set()
            phone.tap(button)
        party.listen()
        game = party.game
        for each in party.phones:
            seat, again = each.table.seat, each.reloaded()
            if not each.page.live.queue:
                assert [b.text for b in again.moves] == [b.text for b in each.moves]
            if game.phase != "pyramid":
                continue
            hidden = picked_up_by_others(game, seat)
            for screen in again, each:
                named = cards_named(screen._shown)
                assert (game.view().turned[-1] in named) == (not looking)
                if not (seat in looking or (looking and seat is None)):
                    assert not named & hidden
            if seat in looking:
                assert hidden <= cards_named(again._shown)
    assert not looking

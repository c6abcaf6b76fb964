"""Four phones at one table. Every message that reaches a phone is read."""

import random
import time

from playwright.sync_api import expect

from busstur.tables.table_file import TableFile
from tests.browser.harness import PHONE, assert_accessible, eventually
from tests.hidden_cards import cards_named, picked_up_by_others, shown_to

NAMES = "Åse", "Bo", "Cy", "<b>Di</b>"
MOVES = ".game-below button:not(.toggle), button.game-place"
TAP = "(buttons, place) => buttons.at(place)?.click()"
# A finger that comes down on the first answer just as it takes the place of another button.
TAP_TOO_SOON = """() => {
    const { x, y } = document.querySelector(".calls button").getBoundingClientRect();
    const watch = new MutationObserver(() => {
        const button = document.querySelector("[data-id^=moves-answer] button");
        if (!button) return;
        watch.disconnect();
        const where = { clientX: x + 20, clientY: y + 20, detail: 1, bubbles: true };
        button.dispatchEvent(new MouseEvent("click", where));
    });
    watch.observe(document.body, { subtree: true, childList: true });
}"""


def button(page, name):
    return page.get_by_role("button", name=name)


class Evening:
    """The first phone is the host's."""

    def __init__(self, visit, start_server, rules):
        self.start_server, self.server = start_server, start_server()
        self.phones, self.received, self.named = [], [], set()
        options = {"at": self.server, "viewport": PHONE, "reduced_motion": "reduce"}
        host = self._phone(visit, f"?page=together&lang=en&{rules}", options)
        button(host, "Open a table").click()
        link = host.locator("[data-copy*='/t/']").get_attribute("data-copy")
        self.invitation = link.rpartition("/")[2]
        for _ in range(2):
            self._phone(visit, f"t/{self.invitation}?lang=en", options)
        typist = self._phone(visit, "t?lang=en", options)
        typist.get_by_label("Table code").fill(host.locator(".shared-code").inner_text().lower())
        typist.keyboard.press("Enter")
        # Everyone types while the others' seats are pushed to them.
        for phone, name in zip(self.phones, NAMES, strict=True):
            phone.get_by_label("Your name").fill(name)
        for seated, phone in enumerate(self.phones):
            expect(phone.locator(".shared-chairs li")).to_have_count(seated)
            phone.keyboard.press("Enter")
        expect(host.locator(".shared-chairs strong")).to_have_text(list(NAMES))

    def _phone(self, visit, query, options):
        phone, received = visit("no-such-page", ready="body", **options), []
        phone.on(
            "websocket", lambda socket: socket.on("framereceived", lambda m: received.append(m))
        )
        phone.goto(self.server.url + query)
        phone.locator(".page").wait_for()
        self.phones.append(phone)
        self.received.append(received)
        return phone

    @property
    def table(self):
        return TableFile(self.server.folder / "data/busstur/classes.sqlite3").read(
            self.invitation, ""
        )

    @property
    def game(self):
        return self.table.shared.game

    def read_the_messages(self):
        """The game is read after them, so it has shown at least what it had when they were sent."""
        unread = [[each.pop(0) for _ in each[:]] for each in self.received]
        table = self.table
        game, record = table.shared.game, table.record
        secrets = [record.rounds[-1].shuffles[:12], *(chair.key_hash for chair in record.chairs)]
        for seat, messages in enumerate(unread):
            known = shown_to(game, seat) if messages else set()
            for message in messages:
                text = message if isinstance(message, str) else message.decode(errors="replace")
                text = text.replace('\\"', '"')
                named = cards_named(text)
                assert named <= known, NAMES[seat]
                if 'data-phase="pyramid" data-scene="turn"' in text:
                    assert not named & picked_up_by_others(game, seat), NAMES[seat]
                assert not [secret for secret in secrets if secret in text]
                self.named |= named

    def play_until(self, is_done, rng=None):
        """Most taps are on the last button, which in a pyramid passes."""
        deadline = time.monotonic() + 240
        while not is_done(self.game):
            assert time.monotonic() < deadline, self.game
            for phone in self.phones:
                place = 0 if rng and rng.random() < 0.3 else -1
                phone.locator(MOVES).evaluate_all(TAP, place)
            self.read_the_messages()
            self.phones[0].wait_for_timeout(100)

    def is_in_their_seat(self, seat):
        shared, cards = self.table.shared, self.phones[seat].locator(".game-held .card")
        shown = cards.evaluate_all("cards => cards.map((card) => card.ariaLabel).join()")
        return cards_named(shown) == set((shared.asked(seat) or shared.game).view(seat).hand)

    def reload_and_restart(self):
        """Nobody taps anything to come back."""
        self.phones[1].reload()
        expect(self.phones[1].locator(".game-seats li").nth(1)).to_contain_text("You")
        eventually(lambda: self.is_in_their_seat(1))
        played = self.game.history
        for phone in self.phones:
            phone.evaluate("document.querySelector('.busstur').classList.add('before')")
        self.server.stop()
        expect(self.phones[0].locator(".lost")).to_contain_text("The connection is lost.")
        self.server = self.start_server("--port", self.server.port)
        for seat, phone in enumerate(self.phones):
            phone.locator(".busstur:not(.before) .game-felt").wait_for(timeout=90_000)
            expect(phone.locator(".game-seats li").nth(seat)).to_contain_text("You")
            eventually(lambda seat=seat: self.is_in_their_seat(seat))
        assert self.game.history[: len(played)] == played

    def ride_and_review(self):
        driver = self.phones[self.game.drivers[0]]
        self.play_until(lambda game: game.history[-1].turn.kind == "climb")
        rest = button(driver, "Ride the rest for me")
        eventually(lambda: rest.evaluate_all(TAP, 0) or self.game.is_over)
        for phone in self.phones:
            expect(phone.locator(".game-standings")).to_contain_text("You")
        self.read_the_messages()
        assert len(self.named) >= 12
        bo = self.phones[1]
        bo.locator(".game-felt").get_by_role("link", name="Review the game").dispatch_event("click")
        expect(bo.get_by_role("button", name="You", exact=True, pressed=True)).to_be_visible()
        bo.go_back()
        expect(bo.locator(".game-standings")).to_contain_text(NAMES[3])


def test_a_bluff_game_on_four_phones(visit, start_server):
    evening = Evening(visit, start_server, "rules=swedish&questions=&deal=3&pyramid=bluff&rows=3")
    åse, bo, cy, di = evening.phones
    assert_accessible(åse)
    button(åse, "Start the game").click()
    # Bo's finger is on the button while Di's answer comes in.
    button(bo, "Pass").hover()
    bo.mouse.down()
    button(di, "Pass").click()
    expect(di.locator(".shared-waiting")).to_have_text("Waiting for Åse, Bo and Cy.")
    bo.mouse.up()
    expect(di.locator(".shared-waiting")).to_have_text("Waiting for Åse and Cy.")
    expect(button(cy, "Pass")).to_be_visible()
    cy.evaluate(TAP_TOO_SOON)
    button(åse, "Cy").click()
    expect(cy.get_by_role("status")).to_contain_text("Åse claimed the rank and pointed at you.")
    assert_accessible(cy)
    button(cy, "Call the bluff").dispatch_event("click")
    eventually(lambda: len(evening.game.history) > 1)
    assert [str(each.move) for each in evening.game.history[:2]] == ["claim 2", "challenge"]
    rng = random.Random(1)
    evening.play_until(lambda game: len(game.view().turned) >= 2, rng)
    evening.reload_and_restart()
    evening.play_until(lambda game: game.phase == "bus", rng)
    evening.ride_and_review()


def test_a_swedish_game_on_four_phones(visit, start_server):
    evening = Evening(visit, start_server, "rules=swedish&rows=3")
    host = evening.phones[0]
    button(host, "Start the game").click()
    expect(host.locator(".game-felt")).to_be_visible()
    rng = random.Random(1)
    evening.play_until(lambda game: len(game.view().turned) >= 2, rng)
    evening.reload_and_restart()
    evening.play_until(lambda game: game.phase == "bus", rng)
    evening.ride_and_review()
    host.get_by_text("Seats and invitation").click()
    assert_accessible(host)
    # Both have scrolled far from the felt, and neither may miss what is asked of them.
    bo = evening.phones[1]
    bo.get_by_text("Seats and invitation").click()
    button(bo, "Take over as host").click()
    expect(button(host, "Stay as host")).to_be_in_viewport()
    expect(bo.locator(".question")).not_to_be_in_viewport()
    button(host, "Next round").dispatch_event("click")
    expect(bo.locator(".game-turn")).to_have_text("Your turn")
    expect(button(bo, "Red")).to_be_in_viewport()

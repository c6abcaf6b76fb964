"""Phones round a shared table, each with a kernel of its own, and a clock that tests move."""

import re

from busstur.rules.files import rules_link
from tests.driver import Driver

NAMES = "Åse", "Bo", "Cy", "Di"
MOVES = ".game-below button[data-do]:not(.toggle), button.game-place"


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Phone(Driver):
    @property
    def table(self):
        return self.page.sitting.table

    @property
    def game(self):
        """The whole game, as only the server sees it."""
        return self.table.shared.game

    @property
    def moves(self):
        return [] if self.game.is_over else self.html.select(MOVES)

    @property
    def link(self):
        return self.html.select_one("[data-copy]")["data-copy"]

    def tap(self, element):
        self.send(**self.message_for(element))

    def run_timers(self):
        while name := re.search(r'data-do="([^"]+)" data-after', self._shown):
            self.send(event="act", name=name[1])

    def reloaded(self):
        return type(self)(self.frame["place"]["query"], storage=self.storage)


def scan(host, phone=Phone, **options):
    return phone(f"?page=game-table&invitation={host.link.rpartition('/')[2]}", **options)


def open_table(rules, phone=Phone):
    host = phone(f"?page=together&{rules_link(rules).lstrip('?')}")
    host.click("Open a table")
    return host


class Party:
    """The first phone is the host's."""

    def __init__(self, clock, rules, people=3, bots=0, phone=Phone):
        self.clock, self.host = clock, open_table(rules, phone)
        self.phones = [self.host, *(scan(self.host, phone) for _ in range(people - 1))]
        for each, name in zip(self.phones, NAMES, strict=False):
            each.submit(name=name)
        for _ in range(bots):
            self.host.click("Add a bot")
        self.host.click("Start the game")
        self.listen()

    @property
    def game(self):
        return self.host.game

    def listen(self):
        for each in self.phones:
            each.listen()

    def wait(self):
        """Until one pause has passed, on the server and on the phones."""
        self.clock.now += 6
        self.listen()
        for each in self.phones:
            each.run_timers()

    def settle(self):
        """Until only people can move the game on, and each has the buttons to."""
        self.wait()
        while self.host.table.shared.runs_on:
            self.wait()
        for each in self.phones:
            if not self.game.is_over and 'data-id="onward"' in each._shown:
                each.act(".game-onward button")
        self.listen()
        if self.host.table.shared.runs_on:
            self.settle()

    def play_until(self, is_done, choose=lambda moves: moves[-1]):
        self.settle()
        while not is_done(self.game):
            phone = next(each for each in self.phones if each.page.live.can_move)
            phone.tap(choose(phone.moves))
            self.settle()

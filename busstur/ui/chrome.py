"""What surrounds every page of the app: the menu, the notices and the preferences."""

from collections.abc import Callable

import htpy as h

from busstur.base.hosting import on_site
from busstur.base.i18n import LANGUAGES, Language, Translator
from busstur.cards.art import bus_icon
from busstur.ui.kit.controls import button, choice, toggle
from busstur.ui.kit.page import Page
from busstur.ui.kit.registry import PAGES, is_offered
from busstur.ui.kit.saving_prompts import backup_button, next_person_button
from busstur.ui.kit.sounds import SOUND_KEY, is_sound_on, play_sound

THEME_KEY, LANGUAGE_KEY, SHORTCUTS_KEY = "theme", "language", "shortcuts"


class Chrome(Page):
    chosen_language: Language | None = None
    _undo: Callable[[], object] | None = None
    # The turn in which saving began to fail. After it, the warning stops following the visitor.
    _failed_in: int | None = None

    @property
    def theme(self) -> str:
        chosen = self.visit.store.get(THEME_KEY)
        return chosen if chosen in ("light", "dark") else "auto"

    @property
    def shortcuts(self) -> bool:
        return self.visit.store.get(SHORTCUTS_KEY) != "off"

    def speak(self, language: Language) -> None:
        self.visit.t, self.chosen_language = Translator(language), language
        self.visit.query["lang"] = language
        self.visit.store.set(LANGUAGE_KEY, language)

    def switch_sound(self, on: bool) -> None:
        self.visit.store.set(SOUND_KEY, "on" if on else "off")
        play_sound(self.visit, "right")

    def render(self) -> h.Node:
        here = self.visit.query.get("page", "")
        section = here if PAGES[here].under is None else PAGES[here].under
        return h.header(".top.no-print", {"data-id": "top"})[
            h.span(".brand")[bus_icon(), "Busstur"],
            h.nav({"aria-label": self.t("Pages")})[
                [
                    h.a({**self.link(name), "aria-current": "page" if name == section else None})[
                        self.t(entry.title)
                    ]
                    for name, entry in PAGES.items()
                    if entry.under is None and is_offered(name)
                ]
            ],
            h.div(".languages", {"aria-label": self.t("Language")}, role="group")[
                [
                    toggle(
                        h.span(lang=code)[name],
                        code == self.t.language,
                        self.setting(self.speak, code),
                    )
                    for code, name in LANGUAGES.items()
                ]
            ],
        ]

    def undo(self) -> None:
        if self._undo:
            self._undo()

    def notices(self, turn: int) -> h.Node:
        t, notice = self.t, self.visit.notice
        self._undo = notice.undo if notice else None
        if self.visit.store.can_save:
            self._failed_in = None
        elif self._failed_in is None:
            self._failed_in = turn
        reports_a_change = notice and notice.kind == "info" and turn == self._failed_in
        is_pending = self._failed_in is not None and (self._undo or reports_a_change)
        pending = t("That is not saved yet.") if is_pending else ""
        unsaved = t(
            "This browser cannot save just now: its storage is full or blocked. Make room, or save"
            " a backup before you leave."
        )
        return h.div(".notices.no-print", {"data-id": "notices"})[
            None
            if self.visit.store.can_save
            else h.div(class_=["notice", {"standing": turn != self._failed_in}], role="alert")[
                h.p[unsaved], backup_button(self)
            ],
            h.div(f".notice.{notice.kind}", {"data-id": f"notice-{turn}"})[
                h.p(role="alert")[notice.say(t), pending and f" {pending}"],
                button(t("Undo"), self.tap(self.undo)) if notice.undo else None,
            ]
            if notice
            else None,
        ]

    def footer(self) -> h.Node:
        t, store = self.t, self.visit.store
        themes = {"auto": t("Automatic"), "light": t("Light"), "dark": t("Dark")}
        flip, sounds = "off" if self.shortcuts else "on", is_sound_on(self.visit)
        sound_switch = {**self.setting(self.switch_sound, not sounds), "data-sound": ""}
        return h.footer(".bottom.no-print", {"data-id": "bottom"})[
            choice(
                t("Appearance"),
                themes,
                self.theme,
                lambda theme: self.setting(store.set, THEME_KEY, theme),
            ),
            h.div(".row")[
                toggle(
                    t("Keyboard shortcuts"),
                    self.shortcuts,
                    self.setting(store.set, SHORTCUTS_KEY, flip),
                ),
                toggle(t("Sound"), sounds, sound_switch),
            ],
            h.div(".row")[
                h.a(".button", self.link("saved"))[t(PAGES["saved"].title)],
                next_person_button(self),
            ],
            h.p(".muted.works-offline")[t("Busstur now works offline on this device.")]
            if on_site()
            else None,
        ]

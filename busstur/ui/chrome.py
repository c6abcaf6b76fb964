"""What surrounds every page of the app: the menu, the notices and the preferences."""

from collections.abc import Callable
from urllib.parse import urlencode

import htpy as h

from busstur.base.hosting import on_site
from busstur.base.i18n import LANGUAGES, Language, Translator, mark
from busstur.cards.art import bus_icon
from busstur.ui.kit.controls import button, choice, toggle
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import CLASS_KEY_PREFIX
from busstur.ui.kit.registry import PAGES, is_offered
from busstur.ui.kit.saving_prompts import backup_button, next_person_button
from busstur.ui.kit.sounds import SOUND_KEY, is_sound_on, play_sound

THEME_KEY, LANGUAGE_KEY, SHORTCUTS_KEY = "theme", "language", "shortcuts"
# The menu while the address names a class. Nothing of it is stored, and every page still opens.
_CLASS_MENU = {
    "class": PAGES["class"].title,
    "lessons": mark("Lessons"),
    "practice": PAGES["practice"].title,
    "": PAGES[""].title,
}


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

    def stop_trying(self, class_code: str) -> None:
        """Take a teacher from the pupils' pages back to their own."""
        self.visit.query.pop("class", None)
        self.visit.rules, self.visit.notice = self.visit.usual_rules, None
        self.visit.go("teacher", **{"for": class_code})

    def _menu(self, here: str, class_code: str, teaches: bool) -> h.Node:
        t, items = self.t, _CLASS_MENU
        if not class_code:
            items = {name: each.title for name, each in PAGES.items() if each.under is None}
        section = here if here in items else PAGES[here].under
        links = [
            h.a({**self.link(name), "aria-current": "page" if name == section else None})[t(title)]
            for name, title in items.items()
            if is_offered(name)
        ]
        if teaches:
            address = "?" + urlencode({"page": "teacher", "lang": t.language, "for": class_code})
            back = h.a(self.setting(self.stop_trying, class_code), href=address)
            links.append(back[t(PAGES["teacher"].title)])
        return links

    def render(self) -> h.Node:
        here, class_code = (
            self.visit.query.get("page", ""),
            self.visit.query.get("class", "").upper(),
        )
        teaches = bool(self.visit.store.get(CLASS_KEY_PREFIX + class_code))
        return self.reused(self._header, here, class_code, teaches)

    def _header(self, here: str, class_code: str, teaches: bool) -> h.Node:
        return h.header(".top.no-print", {"data-id": "top"})[
            h.span(".brand")[bus_icon(), "Busstur"],
            h.nav({"aria-label": self.t("Pages")})[self._menu(here, class_code, teaches)],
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
        return self.reused(self._footer, self.theme, self.shortcuts, is_sound_on(self.visit))

    def _footer(self, chosen_theme: str, shortcuts: bool, sounds: bool) -> h.Node:
        t, store = self.t, self.visit.store
        themes = {"auto": t("Automatic"), "light": t("Light"), "dark": t("Dark")}
        flip = "off" if shortcuts else "on"
        sound_switch = {**self.setting(self.switch_sound, not sounds), "data-sound": ""}
        return h.footer(".bottom.no-print", {"data-id": "bottom"})[
            choice(
                t("Appearance"),
                themes,
                chosen_theme,
                lambda theme: self.setting(store.set, THEME_KEY, theme),
            ),
            h.div(".row")[
                toggle(
                    t("Keyboard shortcuts"),
                    shortcuts,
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

"""What surrounds every page of the app: the menu and the preferences."""

import htpy as h

from busstur.i18n import LANGUAGES, Language, Translator
from busstur.pages.page import Page
from busstur.pages.registry import PAGES
from busstur.present.cards import bus_icon
from busstur.present.controls import choice, toggle

THEME_KEY, LANGUAGE_KEY, SHORTCUTS_KEY = "theme", "language", "shortcuts"


class Chrome(Page):
    @property
    def theme(self) -> str:
        chosen = self.visit.store.get(THEME_KEY)
        return chosen if chosen in ("light", "dark") else "auto"

    @property
    def shortcuts(self) -> bool:
        return self.visit.store.get(SHORTCUTS_KEY) != "off"

    def speak(self, language: Language) -> None:
        self.visit.t = Translator(language)
        self.visit.query["lang"] = language
        self.visit.store.set(LANGUAGE_KEY, language)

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
                    if entry.under is None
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

    def footer(self) -> h.Node:
        t, store = self.t, self.visit.store
        themes = {"auto": t("Automatic"), "light": t("Light"), "dark": t("Dark")}
        flip = "off" if self.shortcuts else "on"
        return h.footer(".bottom.no-print", {"data-id": "bottom"})[
            choice(
                t("Appearance"),
                themes,
                self.theme,
                lambda theme: self.setting(store.set, THEME_KEY, theme),
            ),
            toggle(
                t("Keyboard shortcuts"),
                self.shortcuts,
                self.setting(store.set, SHORTCUTS_KEY, flip),
            ),
        ]

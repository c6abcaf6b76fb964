"""Counting's own measure: the share of its gain that the player keeps, and at what pace."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.training.count_record import FEWEST_ROUNDS, LEVELS, RoundScore, kept_share, rounds_at
from busstur.training.progress import Progress
from busstur.ui.course.count_words import level_name, pace_text


def counting_panel(t: Translator, progress: Progress, *more: h.Node) -> h.Element:
    played = [rounds for level in LEVELS if (rounds := rounds_at(progress, level))]
    scale = t(
        "The share of counting’s gain that your calls keep: 0% is the simple rule, and 100% is"
        " recalling every card. It goes by the odds of your latest rounds, and not by what won."
    )
    return h.section(".panel.count-shares", {"data-id": "counting-shares"})[
        h.h2[t("Your counting")],
        [_level(t, rounds) for rounds in played],
        h.p(".muted")[scale if played else t("Count through a few decks to see what you gain.")],
        more,
    ]


def _level(t: Translator, rounds: list[RoundScore]) -> h.Element:
    share, left = kept_share(rounds), sum(not score.finished for score in rounds)
    if share:
        low, high, faultless = (t.percent(round(each, 2)) for each in share[1:])
        notes = [
            t(
                "Very likely between {low} and {high}, from {n} rounds.",
                low=low,
                high=high,
                n=len(rounds),
            ),
            t(
                "Without a fault, this count keeps {share} of the same cards’ gain.",
                share=faultless,
            ),
        ]
    else:
        to_go = max(FEWEST_ROUNDS - len(rounds) + left, 1)
        notes = [t("Too few rounds for a share. Still to go: {n}.", n=to_go)]
    if left:
        notes.append(t("Rounds left unfinished, where the rest gains nothing: {n}.", n=left))
    return h.div[
        h.h3[level_name(t, rounds[0].level)],
        h.p(".figure")[share and h.strong[t.percent(round(share.value, 2))], " ", _pace(t, rounds)],
        h.p(".muted")[" ".join(notes)],
    ]


def _pace(t: Translator, rounds: list[RoundScore]) -> str:
    timed = sum(score.timed_cards for score in rounds)
    untimed = sum(score.untimed_cards for score in rounds)
    if not timed:
        return t("Untimed") if untimed else ""
    pace = pace_text(t, sum(score.milliseconds for score in rounds) / timed)
    if not untimed:
        return pace
    return t(
        "{pace}, with {share} untimed", pace=pace, share=t.percent(untimed / (timed + untimed))
    )

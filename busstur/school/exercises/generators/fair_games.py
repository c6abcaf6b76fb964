"""Fair games, and claims to be checked."""

from fractions import Fraction

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import (
    WrongAnswer,
    compose,
    decimal,
    percent,
    power,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import (
    GROUPS,
    SmallPile,
    added_tries,
    draws,
    full_deck,
    hint_at_complement,
    hint_to_weigh,
    no_other_prize,
    pick_chance,
    price_of_game,
    prize_for,
    unweighted,
    weighed_by_opposite,
    wrong_whole,
)


def _what_is_fair(t: Translator) -> str:
    return t("A game is fair if, on average, you are paid as much as it costs.")


def _ask_for_price(t: Translator) -> str:
    return _what_is_fair(t) + " " + t("What price in kroner makes this game fair?")


def fair_price(t: Translator, pick: Picker) -> Exercise:
    pile = SmallPile.picked(pick)
    prize = pile.size * pick((2, 5, 10))
    return compose(
        t,
        [
            pile.told(t),
            draws(t, 1),
            prize_for(t, pile.colour, prize),
            no_other_prize(t),
            _ask_for_price(t),
        ],
        prize * pile.chance,
        steps=t("The fair price is the prize times the probability of winning:"),
        working=f"{prize} · {pile.wanted}/{pile.size}",
        hint=hint_to_weigh(t),
        pitfalls=[
            unweighted(t, Fraction(prize, 2)),
            weighed_by_opposite(t, prize * (1 - pile.chance)),
            wrong_whole(t, Fraction(prize * pile.wanted, pile.others), pile.size),
        ],
        is_chance=False,
    )


def fair_prize(t: Translator, pick: Picker) -> Exercise:
    group, price = pick(GROUPS), pick.between(3, 30, 3)
    key = Fraction(price * 52, group.size)
    return compose(
        t,
        [
            full_deck(t, group),
            price_of_game(t, price),
            draws(t, 1),
            t("You win a prize only if you get {card}.", card=t(group.one)),
            _what_is_fair(t),
            t("What prize in kroner makes this game fair?"),
        ],
        key,
        steps=t("In 52 games you pay 52 times, and win {n} times on average:", n=group.size),
        working=f"{price} · 52/{group.size}",
        hint=t(
            "Imagine one game for every card in the deck. What do you pay, and how often do you "
            "win?"
        ),
        pitfalls=[
            WrongAnswer(
                key - price,
                "gain-or-loss",
                t("You pay {price} kroner when you win too.", price=price),
            ),
            WrongAnswer(
                2 * price, "equally-likely", t("Double would be fair if you won every other game.")
            ),
        ],
        is_chance=False,
    )


def profit_of_a_stall(t: Translator, pick: Picker) -> Exercise:
    group, price, games = pick(GROUPS), pick.between(10, 25, 5), 52 * pick((5, 10, 15))
    prize, wins = price * pick.between(2, 3), games * group.size // 52
    key = games * price - wins * prize
    wins_written = f"{games} · {group.size}/52 = {wins}"
    return compose(
        t,
        [
            full_deck(t, group),
            price_of_game(t, price),
            draws(t, 1),
            prize_for(t, group, prize),
            no_other_prize(t),
            t(
                "The organiser claims to earn nothing. How many kroner can the organiser expect to "
                "earn on {n} games?",
                n=games,
            ),
        ],
        key,
        steps=t(
            "The players are expected to win {wins} games. Take the prizes from what they pay:",
            wins=wins_written,
        ),
        working=f"{games} · {price} − {wins} · {prize}",
        hint=t("How much comes in, and how much is expected to go out?"),
        pitfalls=[
            WrongAnswer(
                wins * prize,
                "gain-or-loss",
                t("That is what is paid out. What is left for the organiser?"),
            ),
            WrongAnswer(
                key - wins * price,
                "outcome-left-out",
                t("The winners also pay {price} kroner.", price=price),
            ),
            WrongAnswer(
                Fraction(key, games),
                "stopped-early",
                t("That is for one game. There are {n}.", n=games),
            ),
        ],
        is_chance=False,
    )


def wheel(t: Translator, pick: Picker) -> Exercise:
    players, everyone = pick.between(3, 12), pick_chance(pick, 5, 40)
    alone = (1 - everyone) / players
    return compose(
        t,
        [
            t(
                "You are one of {n} players. A wheel picks everyone with probability {p}, and "
                "otherwise one player at random. Kim claims that your probability of being picked"
                " is 1/{n}. What is it really?",
                n=players,
                p=percent(t, everyone),
            )
        ],
        everyone + alone,
        steps=t("You are picked with everyone, or alone. Add the two paths:"),
        working=f"{decimal(t, everyone)} + {decimal(t, 1 - everyone)} · 1/{players}",
        hint=t("Draw a tree, and mark the paths that fit. Multiply along a path."),
        pitfalls=[
            WrongAnswer(
                everyone + Fraction(1, players),
                "base-rate",
                t(
                    "The wheel picks a single player only {p} of the time.",
                    p=percent(t, 1 - everyone),
                ),
            ),
            WrongAnswer(alone, "missed-path", t("That is being picked alone. Add the other path.")),
        ],
    )


def fair_price_for_several_draws(t: Translator, pick: Picker) -> Exercise:
    group, drawn, prize = pick(GROUPS), pick.between(2, 4), pick.between(20, 100, 20)
    miss = Fraction(52 - group.size, 52)
    return compose(
        t,
        [
            full_deck(t, group),
            draws(t, drawn, put_back=True),
            t(
                "If you get {card} at least once, you are paid {prize} kroner in all.",
                card=t(group.one),
                prize=prize,
            ),
            no_other_prize(t),
            _ask_for_price(t),
        ],
        prize * (1 - miss**drawn),
        steps=t("You lose only if none of the {n} draws is a hit.", n=drawn)
        + " "
        + t("The fair price is the prize times the probability of winning:"),
        working=f"{prize} · (1 − {power(miss, drawn)})",
        hint=hint_at_complement(t),
        pitfalls=[
            added_tries(t, prize * drawn * (1 - miss), drawn),
            weighed_by_opposite(t, prize * miss**drawn),
        ],
        is_chance=False,
    )


def ticking_bomb(t: Translator, pick: Picker) -> Exercise:
    latest, now, held = pick.between(50, 90, 10), pick.between(15, 35, 5), pick.between(3, 12)
    return compose(
        t,
        [
            t(
                "A toy bomb goes off at a random time within {latest} seconds, and all times are "
                "equally likely. You get it after {now} seconds, before it has gone off, and hold"
                " it for {held} seconds. Kim claims that the risk is the same as at the start. "
                "What is the probability that it goes off in your hands?",
                latest=latest,
                now=now,
                held=held,
            )
        ],
        Fraction(held, latest - now),
        steps=t(
            "Only the last {left} seconds are still possible, and {held} of them are yours:",
            left=latest - now,
            held=held,
        ),
        working=f"{held}/{latest - now}",
        hint=t("Draw a time line, and cross out the times that are no longer possible."),
        pitfalls=[
            WrongAnswer(
                Fraction(seconds, latest),
                "condition-ignored",
                t("You know that it did not go off in the first {n} seconds.", n=now),
            )
            for seconds in (held, now + held)
        ],
    )


LEVELS = (
    (fair_price, fair_prize),
    (profit_of_a_stall, wheel),
    (fair_price_for_several_draws, ticking_bomb),
)

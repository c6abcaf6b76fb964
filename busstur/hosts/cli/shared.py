"""What the commands share: their language, their options and their output."""

import json
import locale
import os
import re
import sys
from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

import click

from busstur.base.errors import InputError, excerpt, plain_name, translator_for, whole_number
from busstur.base.i18n import LANGUAGES, Translator, mark, pick_language
from busstur.cards import DECKS
from busstur.rules import PRESETS, RowBus, Rules
from busstur.rules.bus import BUSES
from busstur.rules.description import GameKind
from busstur.rules.files import load_rules
from busstur.rules.option_values import CHOICES, OPTIONS
from busstur.rules.options import bus_options
from busstur.rules.questions import Question

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

# The house rules that bear on one question, and on each kind of game.
QUESTION_RULES = ("deck", "ace", "ties", "questions", "stakes")
_BUS_RULES = dict.fromkeys(option for kind in BUSES.values() for option in bus_options(kind()))
_GAME_RULES: dict[GameKind, tuple[str, ...]] = {
    "full": OPTIONS,
    "ride": ("game", "deck", "ace", "ties", "questions", "bus", *_BUS_RULES),
    "pub": ("game", *QUESTION_RULES, "hands-out"),
    "ladder": ("game", "deck", "ace", "ties", "questions", "prizes"),
}


def _system_language() -> str:
    named = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    if sys.platform == "win32" and not named:
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return named


def spoken_language(arguments: Sequence[str]) -> Translator:
    """The language of `--lang`, or else the system's. Help and errors need it before parsing."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for option, value in pairwise(words) if option == "--lang"]
    return Translator(pick_language([*reversed(asked), _system_language()]) or "en")


class Command(click.Command):
    """A command with translated help. Its translator is the context's `obj`."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        t: Translator = ctx.obj
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), "")
        formatter.write_paragraph()
        formatter.write_text(_help(t, self.help))
        sections: dict[str, list[tuple[str, str]]] = {t("Options"): [], t("House rules"): []}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option):
                shown = copy(option)
                shown.help = (
                    t("Show this help.") if "--help" in option.opts else _help(t, option.help)
                )
                is_rule = plain_name(option.name) in ("rules", "settings", *OPTIONS)
                rows = sections[t("House rules") if is_rule else t("Options")]
                rows += filter(None, [shown.get_help_record(ctx)])
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


def _help(t: Translator, text: str | None) -> str:
    """Translate a help text, and fill in the lists of presets and questions."""
    return t(str(text), presets=t.any_of(PRESETS), questions=t.any_of(Question))


class Group(Command, click.Group):
    command_class = Command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help(ctx, formatter)
        t: Translator = ctx.obj
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section(t("Commands")):
            formatter.write_dl([(name, _help(t, c.help)) for name, c in commands.items() if c])


class Whole(click.ParamType[int]):
    """A whole number, perhaps in groups of three digits: `500 000`, `500,000`."""

    name = "integer"

    def __init__(self, low: int = -(10**20), high: int = 10**20) -> None:
        self.allowed = range(low, high + 1)

    def convert(self, value: object, param: click.Parameter | None, _: click.Context | None) -> int:
        option, typed = param.opts[0] if param else "", str(value).strip()
        if re.fullmatch(r"[1-9]\d{0,2}([\s,.]\d{3})+", typed):
            typed = re.sub(r"\D", "", typed)
        return whole_number(typed, self.allowed, option)


def usage_error(error: click.ClickException, t: Translator) -> str:
    """Click's complaint in a line or two, and in the user's language for the usual kinds."""
    context = getattr(error, "ctx", None)
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        names = error.ctx.command.to_info_dict(error.ctx).get("commands", ())
        cause = t("Give a command: {names}.", names=t.any_of(names))
    elif isinstance(error, click.MissingParameter) and error.param:
        cause = t("{option} is missing.", option=error.param.opts[0])
    elif isinstance(error, click.NoSuchOption):
        cause = t("There is no option “{typed}”.", typed=excerpt(error.option_name))
    else:
        cause = excerpt(error.format_message(), limit=200)
    command = context.command_path if context else "busstur"
    return cause + "\n" + t("See {command} --help.", command=command)


def _check_language(_: click.Context, __: click.Parameter, value: str | None) -> None:
    if value is not None:
        translator_for(value)


lang_option = click.option(
    "--lang",
    metavar="|".join(LANGUAGES),
    expose_value=False,
    callback=_check_language,
    help=mark("The language. The default is your system's, or English."),
)
json_option = click.option("--json", "as_json", is_flag=True, help=mark("Write JSON."))
rules_option = click.option(
    "--rules",
    default="norwegian",
    metavar="NAME|FILE.toml",
    help=mark("A rule file, or {presets}. The default is norwegian."),
)


def rule_flag(option: str, help: str, metavar: str = "") -> Decorator:
    """The flag for a house rule. It is None when not given, and `chosen_rules` reads it."""
    return click.option(f"--{option}", metavar=metavar or "|".join(CHOICES[option]), help=help)


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, outer: outer(inner), decorators[::-1], command)


# The options of every command that works something out under some rules.
answer_options = together(
    rules_option,
    rule_flag("deck", mark("How many cards the deck has."), "|".join(map(str, DECKS))),
    rule_flag("ace", mark("Where the ace ranks.")),
    rule_flag("ties", mark("What a card of the same rank costs.")),
    rule_flag("questions", mark("The questions in order. Each is {questions}."), "A,B,…"),
    click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=VALUE",
        help=mark("Any other house rule, by its name in a rule file. It can be repeated."),
    ),
    lang_option,
    json_option,
)


def chosen_rules(
    rules: str,
    *,
    game: GameKind | None = None,
    only: Collection[str] = (),
    settings: Any = (),
    **flags: object,
) -> Rules:
    """The rules of `--rules`, with the flags and `--set` values that were given beside it.

    A command may fix the `game`. A rule is refused if it has no bearing on that game, or if the
    command goes by `only` some others.
    """
    given = {plain_name(name): value for name, value in flags.items() if value is not None}
    for setting in settings:
        typed, equals, value = setting.partition("=")
        if not equals:
            raise InputError(
                "--set takes NAME=VALUE, such as ace=low, not “{typed}”.", typed=excerpt(setting)
            )
        if (name := plain_name(typed)) in given:
            raise InputError("The option {option} is given twice.", option=excerpt(name))
        given[name] = value
    if game and plain_name(given.setdefault("game", game)) != game:
        _refuse("game")
    chosen = load_rules(rules, **given)
    applying = {*(only or _GAME_RULES[chosen.game])}
    if chosen.game == "pub":
        applying &= {*_GAME_RULES["pub"]}
    if "questions" in given:
        # A file's own stakes have to be changed along with its questions.
        applying.add("stakes")
        bus = chosen.bus
        is_asked = isinstance(bus, RowBus) and bus.questions == chosen.questions.asked
        if chosen.game == "ride" and not only and not is_asked:
            raise InputError(
                "--questions does not apply to this bus. Use --bus-questions for a row."
            )
    for name in given:
        if name not in applying:
            _refuse(name)
    return chosen


def _refuse(option: str) -> NoReturn:
    raise InputError("The option {option} does not apply to this command.", option=option)


def echo_json(answer: object) -> None:
    click.echo(json.dumps(answer, indent=2))


def echo_columns(rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns: the first aligned to the left, the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *figures in rows:
        click.echo("   ".join([first.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))


def full_path(typed: Path) -> Path:
    """The absolute path. It uses `os.path`, as `Path` raises for a link loop or unknown ~user."""
    return Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111

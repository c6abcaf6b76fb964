"""What the commands share: their language, their options and their output."""

import json
import locale
import os
import re
import sys
from collections.abc import Callable, Sequence
from copy import copy
from itertools import pairwise

import click

from busstur.errors import excerpt, translator_for, whole_number
from busstur.i18n import Translator, mark, pick_language
from busstur.rules import Rules
from busstur.rules.files import load_rules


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
        formatter.write_text(t(str(self.help)))
        options = []
        for option in self.get_params(ctx):
            if isinstance(option, click.Option):
                shown = copy(option)
                shown.help = (
                    t("Show this help.") if "--help" in option.opts else t(str(option.help))
                )
                options.append(shown.get_help_record(ctx))
        with formatter.section(t("Options")):
            formatter.write_dl(list(filter(None, options)))


class Group(Command, click.Group):
    command_class = Command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help(ctx, formatter)
        t: Translator = ctx.obj
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section(t("Commands")):
            formatter.write_dl([(name, t(str(c.help))) for name, c in commands.items() if c])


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
    metavar="nb|sv|en",
    expose_value=False,
    callback=_check_language,
    help=mark("The language. The default is your system's, or English."),
)
json_option = click.option("--json", "as_json", is_flag=True, help=mark("Write JSON."))
rules_option = click.option(
    "--rules",
    default="norwegian",
    metavar="norwegian|swedish|FILE.toml",
    help=mark("The rule set. The default is norwegian."),
)
ace_option = click.option("--ace", metavar="high|low", help=mark("Where the ace ranks."))
ties_option = click.option(
    "--ties", metavar="double|single|snap|redraw", help=mark("What a card of the same rank costs.")
)


def answer_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of every command that works something out under some rules."""
    return rules_option(ace_option(ties_option(lang_option(json_option(command)))))


def chosen_rules(rules: str, **options: object) -> Rules:
    """The rules of `--rules`, with the options that were given beside it."""
    return load_rules(rules, **options)


def echo_json(answer: object) -> None:
    click.echo(json.dumps(answer, indent=2))


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    """Columns for people: the first to the left, the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *figures in rows:
        click.echo("   ".join([first.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))

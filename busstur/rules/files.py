"""House rules as a TOML file, and as the query of a link."""

import os
import secrets
import shutil
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from busstur.base.errors import FileError, InputError, RulesError, excerpt, plain_name
from busstur.rules.bus import BUS_LENGTHS
from busstur.rules.description import Rules
from busstur.rules.option_values import OPTIONS, read_options
from busstur.rules.options import OptionValue, house_rules, options_of
from busstur.rules.presets import PRESETS

VERSION = 2
MAX_BYTES = 64_000
# No option has a dot in its name, and tomllib needs gigabytes for a name with thousands.
_MAX_DOTS = 200
# A shorter name may be like an option's by chance, so its value must suit that option too.
_SHORTEST_TYPO = 5
# The ace of one chart or of a new class, which leaves the visitor's rules alone.
_NO_TYPO = "aces"


def changed_options(rules: Rules) -> dict[str, OptionValue]:
    """The fewest options that turn the preset into these rules."""
    options = _every_option(rules)
    for name in reversed(list(options)):
        fewer = {other: value for other, value in options.items() if other != name}
        try:
            if house_rules(rules.preset, **fewer) == rules:
                options = fewer
        except InputError:
            continue
    return options


def rules_as_dict(rules: Rules) -> dict[str, OptionValue]:
    """The rules with every option spelt out, so that a stored game never leans on a default."""
    return {"rules": rules.preset, **_every_option(rules)}


def _every_option(rules: Rules) -> dict[str, OptionValue]:
    if rules.deck.is_own:
        raise RulesError("A deck of your own cannot be written as a rule. Save the game instead.")
    return options_of(rules)


def rules_from_dict(document: Mapping[str, object]) -> Rules:
    options = dict(document)
    return house_rules(str(options.pop("rules", "norwegian")), **options)


def rules_to_query(rules: Rules) -> dict[str, str]:
    """The parameters for a link: the preset, and what differs from it."""
    options = {"rules": rules.preset, **changed_options(rules)}
    return {name: _as_text(value) for name, value in options.items()}


def _as_text(value: OptionValue) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def rules_link(rules: Rules) -> str:
    """The rules as the text after a link's question mark."""
    return urlencode(rules_to_query(rules), safe=",")


def names_a_rule(parameter: str, value: str) -> bool:
    """Whether a link's parameter is an option, or so like one that it must be a typo."""
    name, names = plain_name(parameter)[:40], ("rules", *OPTIONS)
    if name in names:
        return True
    if name == "question" and "," not in value:
        # That of a position, and not the table's list of them.
        return False
    if len(name) >= _SHORTEST_TYPO:
        return bool(get_close_matches(name, names, cutoff=0.8))
    near = get_close_matches(name, OPTIONS, cutoff=0.65)
    return name != _NO_TYPO and any(_takes(option, value) for option in near)


def _takes(option: str, value: str) -> bool:
    try:
        read_options({option: value})
    except InputError:
        return False
    return True


def rules_from_query(query: str) -> Rules:
    """The rules in a link. Its other parameters, such as `lang`, are left alone."""
    options: dict[str, str] = {}
    for parameter, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        name = plain_name(parameter)
        # A blank is no choice, except as the list of no questions.
        if not names_a_rule(name, value) or not (value or name == "questions"):
            continue
        if options.setdefault(name, value) != value:
            raise RulesError("The option {option} is given twice.", option=excerpt(name))
    return rules_from_dict(options)


def rules_to_toml(rules: Rules) -> str:
    import tomli_w

    return tomli_w.dumps({"version": VERSION, **rules_as_dict(rules)})


def rules_from_toml(content: str | bytes, game: object = None) -> Rules:
    """The rules in a file. It need not name the `game` that it is read for to use its options."""
    if len(content) > MAX_BYTES:
        raise FileError("A rule file can be at most {n} kB.", n=MAX_BYTES // 1000)
    try:
        text = content if isinstance(content, str) else content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise FileError("The rule file is not UTF-8 text. Save it as UTF-8.") from None
    statements = (line for line in text.split("\n") if not line.lstrip().startswith("#"))
    if sum(line.count(".") for line in statements) > _MAX_DOTS:
        raise FileError("This is not a rule file: it has more than {n} dots.", n=_MAX_DOTS)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(
            'The rule file is not valid TOML: {cause}. Write each option as in ace = "low".',
            cause=excerpt(error, 100),
        ) from None
    options = {plain_name(name): value for name, value in document.items()}
    if len(options) < len(document):
        raise FileError("The rule file gives the same option twice.")
    if not options:
        raise FileError("The rule file is empty.")
    check_version(options.pop("version", VERSION), VERSION)
    is_short = options.get("length") in range(1, BUS_LENGTHS.start)
    if (game == "ladder" and "prizes" in options) or (game == "ride" and is_short):
        options.setdefault("game", game)
    return rules_from_dict(options)


def check_version(version: object, newest: int) -> None:
    if isinstance(version, int) and version > newest:
        raise FileError("This file was made by a newer busstur. Upgrade to open it.")
    if str(version) not in map(str, range(1, newest + 1)):
        raise FileError("The file's version, “{typed}”, is not known.", typed=excerpt(version))


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's content, cut just past `limit` so that a huge one is refused quickly."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError, RuntimeError):
        raise FileError(
            "The file “{name}” does not exist or cannot be read.", name=excerpt(path, 200)
        ) from None


def write_file(path: str | os.PathLike[str], text: str) -> None:
    """Write the whole of a file, or else leave the old one as it was."""
    try:
        _replace(Path(path).expanduser(), text.encode())
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(
            "The file “{name}” cannot be written: {cause}.",
            name=excerpt(path, 200),
            cause=excerpt(getattr(error, "strerror", None) or error, 100),
        ) from error


def _replace(path: Path, content: bytes) -> None:
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # A pipe must not be replaced, and a folder or a read-only file must give its error.
        path.write_bytes(content)
        return
    path = path.resolve()
    draft = path.with_name(f".busstur-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load_rules(rules: str | os.PathLike[str] | Rules = "norwegian", /, **options: object) -> Rules:
    """Load rules from a preset's name, a `Rules` or a TOML file's path, and change some options.

    >>> load_rules("swedish", ace="low") == house_rules("swedish", ace="low")
    True
    """
    if isinstance(rules, str) and rules in PRESETS and not options:
        return PRESETS[rules]
    if isinstance(rules, Rules):
        changes = any(value is not None for value in options.values())
        return house_rules(rules, **options) if changes else rules
    if isinstance(rules, str) and not _names_a_file(rules):
        return house_rules(rules, **options)
    return house_rules(rules_from_toml(read_file(rules, MAX_BYTES), options.get("game")), **options)


def save_rules(rules: Rules, path: str | os.PathLike[str]) -> None:
    """Write the rules to a TOML file, which `load_rules` and `--rules` can read.

    >>> save_rules(house_rules(length=5), "ours.toml")
    >>> load_rules("ours.toml").bus.length
    5
    """
    write_file(path, rules_to_toml(rules))


def _names_a_file(text: str) -> bool:
    return text not in PRESETS and any(sign in text for sign in "./\\")

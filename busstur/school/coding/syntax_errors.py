"""Code that Python cannot read, explained to a beginner."""

import re

from busstur.base.errors import excerpt
from busstur.base.i18n import Translator, mark

DECIMAL_COMMA = mark("Python writes decimals with a point: `0.5`, not `0,5`.")
_COLON = mark("A colon `:` is missing at the end of the line.")

# Patterns in Python's own message. The first that fits is used.
_BY_MESSAGE = {
    "expected an indented block": mark(
        "The line after a colon must be indented. Start it with four more spaces."
    ),
    "unexpected indent": mark("This line is indented too far. Line it up with the one above."),
    "unindent does not match|inconsistent use of tabs": mark(
        "The indentation does not match the lines above. Use four spaces for each level."
    ),
    "'return' outside function": mark("`return` must be inside a function. Indent it under `def`."),
    "invalid character '[“”„‘’‚«»]'": mark(
        "Python needs straight quotes, \" or ', and these are curly. "
        "On an iPad, hold the quote key down to choose the straight one."
    ),
    "invalid character '(?P<sign>.)'": mark(
        "Python does not know the sign `{sign}`. Calculate with `+`, `-`, `*`, `/` and `**`."
    ),
    "invalid non-printable": mark("This line has an invisible character. Type the line again."),
    "unterminated .*string": mark("A text starts with a quote here, but has no quote at its end."),
    "'(?P<sign>.)' was never closed": mark("The bracket `{sign}` is opened, but never closed."),
    "(unmatched|closing parenthesis) '(?P<sign>.)'": mark(
        "The bracket `{sign}` has no opening bracket that matches it."
    ),
    "Missing parentheses in call to 'print'": mark("`print` needs brackets: `print(5)`."),
    "invalid decimal literal": mark(
        "A number and a name stand side by side. To multiply, write `*` between them."
    ),
}
# Where Python's message is vague or misleads, patterns in the line itself.
_BY_LINE = {
    r"^else\s+if\b|^else\s+[^:\s].*:$": mark("`else` takes no condition. Use `elif` for that."),
    r"^(if|elif|else|while|for|def)\b[^:]*$": _COLON,
    r"=[<>]": mark("Write the equals sign last: `<=` and `>=`."),
    r"^(if|elif|while)\b.*[<>=]\s*\d+,\d|\d,0\d": DECIMAL_COMMA,
    r"^(if|elif|while)\b.*[^=!<>]=[^=]": mark(
        "Use `==` to ask whether two things are equal. One `=` gives a name a value."
    ),
}


def explain_syntax(t: Translator, error: SyntaxError, line: str) -> str:
    for pattern, text in _BY_MESSAGE.items():
        if found := re.search(pattern, error.msg):
            return t(text, **found.groupdict())
    for pattern, text in _BY_LINE.items():
        if re.search(pattern, line.partition("#")[0].strip()):
            return t(text)
    if "expected ':'" in error.msg:
        return t(_COLON)
    return t("Python cannot read this line. It says: `{words}`", words=excerpt(error.msg, 200))

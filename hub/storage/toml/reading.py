"""Text to TOML values: quickly when it is huge, and with a cure when it is wrong."""

import re
import secrets
import tomllib
from dataclasses import replace
from typing import Any

from hub.core import limits
from hub.core.errors import BadInput, Problem
from hub.core.i18n import _
from hub.core.text import Source
from hub.storage.toml.places import with_excerpts
from hub.storage.toml.syntax_help import cure_for
from hub.storage.toml.tokens import COMMENT, STRING, line_and_column

DEEPEST = 16
MOST_KEYS = 200_000
BULKY = 100_000
"""From this many characters on, it pays to read long values without tomllib."""

_SIMPLE_TEXT = r'"[^"\\\x00-\x1f\x7f]*+"'
_SIMPLE_LIST = rf"\[[ \t\n]*+(?:{_SIMPLE_TEXT}[ \t\n]*+(?:,[ \t\n]*+|(?=\])))++\]"
_SIMPLE_BLOCK = r'"""[^"\\\x00-\x08\x0b-\x1f\x7f]*+"""' r"|'''[^'\x00-\x08\x0b-\x1f\x7f]*+'''"
_OUTLINE = re.compile(
    rf"""(?P<key>=)[ \t]*+(?P<simple>{_SIMPLE_LIST}|(?:{_SIMPLE_BLOCK})(?!["']))?"""
    rf"""|{STRING}|{COMMENT}|(?P<open>[\[{{])|(?P<close>[\]}}])"""
    r"""|(?P<dot>\.)|(?P<comma>,)|(?P<end>\n\s*+)""",
    re.DOTALL,
)
_ODD_SPACE = re.compile(rf"{STRING}|{COMMENT}|([\xa0\u2000-\u200b\u202f\u3000\ufeff])", re.DOTALL)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def parse_toml(source: Source) -> dict[str, Any]:
    """Raises `BadInput` with every line that does not parse."""
    text = source.text
    lifted: dict[str, Any] = {}
    slim = _survey(source, lifted)
    if not slim.isascii():
        # Text pasted from a web page, or typed in Chinese, has spaces that TOML does not know.
        slim = _ODD_SPACE.sub(lambda match: " " if match[1] else match[0], slim)
    try:
        values: dict[str, Any] = tomllib.loads(slim)
    except ValueError as error:
        problems = [replace(found, file=source.name) for found in _syntax_problems(slim, error)]
        raise BadInput(*with_excerpts(problems, text)) from None
    return _restore(values, lifted) if lifted else values


def _survey(source: Source, lifted: dict[str, Any]) -> str:
    """Refuse what would stall tomllib, and swap a bulky text's plain values for stand-ins.

    tomllib recurses on brackets, is quadratic in the dots of a key, and reads strings one
    character at a time, which would take many seconds just to learn that a grid is too large.
    """
    text = source.text
    pieces: list[str] = []
    tag = secrets.token_hex(8)
    done = depth = dots = keys = 0
    for match in _OUTLINE.finditer(text):
        kind = match.lastgroup
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        dots = dots + (kind == "dot") if kind in ("dot", None) else 0
        keys += kind in ("key", "simple", "open")
        if depth > DEEPEST or (dots > DEEPEST and _is_dotted_key(text, match.end(), dots)):
            message = _("This is nested past the limit of {limit} levels. Flatten it.")
            raise source.fault(message.format(limit=DEEPEST), *line_and_column(text, match.start()))
        if keys > MOST_KEYS:
            message = _(
                "The file is past the limit of {keys:,} keys and lists (a map has at most "
                "{regions:,} regions). Make it smaller."
            ).format(keys=MOST_KEYS, regions=limits.MAP_REGIONS)
            raise source.fault(message, *line_and_column(text, match.start()))
        if kind == "simple" and len(text) > BULKY:
            value, name = match["simple"], f"{tag}{len(lifted)}"
            lifted[name] = value.split('"')[1::2] if value[0] == "[" else _unquote(value)
            # The stand-in keeps the value's line breaks, so later faults keep their line numbers.
            breaks = "\\\n" * value.count("\n")
            pieces += text[done : match.start("simple")], f'"""{name}{breaks}"""'
            done = match.end()
    return "".join(pieces) + text[done:]


def _is_dotted_key(text: str, offset: int, dots: int) -> bool:
    """A row of dots is a grid that lost its quotes, and tomllib stops at it at once."""
    return ".." not in text[max(0, offset - 2 * dots) : offset]


def _unquote(block: str) -> str:
    return block[3:-3].removeprefix("\n")


def _restore(value: Any, lifted: dict[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: _restore(item, lifted) for key, item in value.items()}
    if isinstance(value, list):
        return [_restore(item, lifted) for item in value]
    return lifted.get(value, value) if isinstance(value, str) else value


def _syntax_problems(text: str, error: ValueError) -> list[Problem]:
    """tomllib stops at the first fault. While a fault spoils only its own line, look for more."""
    lines = text.split("\n")
    problems: list[Problem] = []
    while True:
        place = _PLACE.search(str(error))
        line, column = (int(place[1]), int(place[2])) if place and place[1] else (None, None)
        problems.append(problem := cure_for(_PLACE.sub("", str(error)), lines, line, column))
        if len(text) > BULKY or len(problems) >= 10 or not _stands_alone(lines, problem.line):
            return problems
        lines[(problem.line or 0) - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
        except ValueError as another:
            error = another
        else:
            return problems


def _stands_alone(lines: list[str], number: int | None) -> bool:
    line = lines[number - 1] if number else ""
    opens = line.count("[") != line.count("]") or re.search("[\"'“”‘’]{3}|[=:][ \"']*$", line)
    return bool(re.search("[=＝:：]", line)) and not opens

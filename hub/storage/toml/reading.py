"""Text to TOML values: quickly when it is huge, and with a cure when it is wrong."""

import re
import tomllib
from dataclasses import replace
from typing import Any

from hub.core.errors import BadInput, Problem
from hub.core.text import Source
from hub.storage.toml.bulk import BULKY, Slimmed
from hub.storage.toml.places import with_excerpts
from hub.storage.toml.syntax_help import cure_for
from hub.storage.toml.tokens import COMMENT, STRING

_ODD_SPACE = re.compile(rf"{STRING}|{COMMENT}|([\xa0\u2000-\u200b\u202f\u3000\ufeff])", re.DOTALL)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


class BadToml(BadInput):
    """`rest` is the text without its faulty lines, if that much can be read."""

    rest: str | None = None


def parse_toml(source: Source) -> dict[str, Any]:
    """Raises `BadInput` with every line that does not parse."""
    slimmed = Slimmed(source)
    slim = slimmed.text
    if not slim.isascii():
        # Text pasted from a web page, or typed in Chinese, has spaces that TOML does not know.
        slim = _ODD_SPACE.sub(lambda match: " " if match[1] else match[0], slim)
    try:
        values: dict[str, Any] = slimmed.restored(tomllib.loads(slim))
    except ValueError as error:
        found, rest = _syntax_problems(slim, error)
        places = [slimmed.original_place(one.line or 1, one.column or 1) for one in found]
        problems = [
            replace(one, file=source.name, line=line, column=column)
            for one, (line, column) in zip(found, places, strict=True)
        ]
        fault = BadToml(*with_excerpts(problems, source.text))
        fault.rest = rest if len(source.text) <= BULKY else None
        raise fault from None
    return values


def _syntax_problems(text: str, error: ValueError) -> tuple[list[Problem], str | None]:
    """tomllib stops at the first fault. While a fault spoils only its own line, look for more."""
    lines = text.split("\n")
    problems: list[Problem] = []
    while True:
        place = _PLACE.search(str(error))
        line, column = (int(place[1]), int(place[2])) if place and place[1] else (None, None)
        problems.append(problem := cure_for(_PLACE.sub("", str(error)), lines, line, column))
        if len(text) > BULKY or len(problems) >= 10 or not _stands_alone(lines, problem.line):
            return problems, None
        lines[(problem.line or 0) - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
        except ValueError as another:
            error = another
        else:
            return problems, "\n".join(lines)


def _stands_alone(lines: list[str], number: int | None) -> bool:
    line = lines[number - 1] if number else ""
    opens = line.count("[") != line.count("]") or re.search("[\"'“”‘’]{3}|[=:][ \"']*$", line)
    return bool(re.search("[=＝:：]", line)) and not opens

"""Last passes over all output, Textual's own widgets included, for the plainest terminals."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "-": "─━═╌╍▔▁–—·",
    "|": "│┃║╎╏▏▕▎▊▌▐",
    "#": "█▀▄▂▃▅▆▇▉▋▍",
    "'": "‘’",
    '"': "“”",
    "x": "×",
    "~": "…",
    "<": "←◀",
    ">": "→▶",
    "^": "↑▲",
    "v": "↓▼",
    "*": "•●",
}
_ASCII_FOR = {char: plain for plain, chars in _STAND_INS.items() for char in chars}


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=to_ascii(segment.text))
            for segment in segments
        ]


class Colorless(LineFilter):
    """Textual answers NO_COLOR with shades of gray, which are still colors."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and style.without_color) for text, style, _control in segments]


def to_ascii(text: str) -> str:
    """Takes as many columns as `text`."""
    return "".join(map(_char_to_ascii, text))


@lru_cache(4096)
def _char_to_ascii(char: str) -> str:
    if char in _ASCII_FOR:
        return _ASCII_FOR[char]
    if "\u2500" <= char <= "\u257f":
        return "+"
    width = cell_len(char)
    base = unicodedata.normalize("NFKD", char)[0]
    return base.ljust(width)[:width] if base.isascii() else "?" * width

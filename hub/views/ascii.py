"""Text for terminals that have only ASCII."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len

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
_GLOSS = re.compile(r"(?<= )\([\u3400-\u9fff]+\)")
"""As in "Sun (日)", which reads better without it than with question marks."""


def to_ascii(text: str) -> str:
    """Takes as many columns as `text`."""
    text = _GLOSS.sub(lambda gloss: " " * cell_len(gloss[0]), text)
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

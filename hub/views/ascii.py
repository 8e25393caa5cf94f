"""Text for terminals that have only ASCII."""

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

"""Standing between a huge or hostile text and tomllib.

tomllib recurses on brackets, is quadratic in the dots of a key, and reads everything one character
at a time, which would take many seconds just to learn that a grid is too large. So one quick pass
refuses what is past a limit, reads a bulky text's plain values itself, and leaves stand-ins.
"""

import json
import re
import secrets
from typing import Any

from hub.core import limits
from hub.core.errors import BadInput
from hub.core.i18n import _
from hub.core.text import Source
from hub.storage.toml.tokens import (
    COMMENT,
    PLAIN_BODY,
    PLAIN_ITEM,
    PLAIN_LIST,
    STRING,
    line_and_column,
)

DEEPEST = 16
MOST_KEYS = 100_000
MOST_ITEMS = 2_000_000
LONGEST_WORD = 5000
BULKY = 100_000
"""From this many characters on, it pays to read values without tomllib."""

_MOST_TOKENS = 16 * limits.MAP_REGIONS
"""A region has a line in each of four tables, and a line has four tokens."""
_MOST_FOR_TOMLLIB = 7_000_000
"""Characters. The largest map's names, in every table, come to less."""
_LONG, _LONG_LIST = 200, 10
_OUTLINE = re.compile(
    rf"""(?P<bare>[^=#\n"'\[\]{{}}.,]*+)"""
    rf"""(?:(?P<key>=)|(?P<end>(?:{COMMENT}|\n)(?:\s++|{COMMENT})*+)|(?P<string>{STRING})"""
    rf"""|(?P<list>{PLAIN_LIST})|(?P<open>[\[{{])|(?P<close>[\]}}])|(?P<dot>\.)|(?P<comma>,)"""
    r"""|(?P<last>\Z))""",
    re.DOTALL,
)
_ITEMS = re.compile(rf"{COMMENT}|({PLAIN_ITEM})")
_BLOCK_RUN = r'[^"\\\x00-\x08\x0b-\x1f\x7f]++'
_BASIC_BLOCK = re.compile(rf'"""(?:\\\n[ \t\n]*+|\n)?+((?:{_BLOCK_RUN}|{PLAIN_BODY})*+)"""')
_BASIC = re.compile(rf'"((?:{PLAIN_BODY})*+)"')
_LITERAL_BLOCK = re.compile(r"'''\n?+([^'\x00-\x08\x0b-\x1f\x7f]*+)'''")
_LITERAL = re.compile(r"'([^'\x00-\x08\x0a-\x1f\x7f]*+)'")
_JSON = json.JSONDecoder(strict=False)


class Slimmed:
    """`text` is for tomllib, and `restored` puts the values back into what it makes of that."""

    def __init__(self, source: Source) -> None:
        """Raises `BadInput` for a text that is past a limit."""
        self._source = source
        self._tag = secrets.token_hex(8)
        self._lifted: dict[str, Any] = {}
        self._names: dict[str, str] = {}
        self._swaps: list[tuple[int, int, str]] = []
        self._survey()
        pieces: list[str] = []
        done = 0
        for start, end, stand_in in self._swaps:
            pieces += source.text[done:start], stand_in
            done = end
        self.text = "".join(pieces) + source.text[done:]

    def restored(self, value: Any) -> Any:
        if not self._lifted:
            return value
        if isinstance(value, dict):
            return {self.restored(key): self.restored(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.restored(item) for item in value]
        return self._lifted.get(value, value) if isinstance(value, str) else value

    def original_place(self, line: int, column: int) -> tuple[int, int]:
        """Where a place in `text` is in the file."""
        if not self._swaps:
            return line, column
        offset = sum(len(row) + 1 for row in self.text.split("\n")[: line - 1]) + column - 1
        for start, end, stand_in in self._swaps:
            if offset < start + len(stand_in):
                offset = min(offset, start)
                break
            offset += end - start - len(stand_in)
        return line_and_column(self._source.text, offset)

    def _survey(self) -> None:
        text = self._source.text
        bulky = len(text) > BULKY
        depth = dots = keys = items = lifted = 0
        keys_at_heading: int | None = None
        in_value = False
        for count, token in enumerate(_OUTLINE.finditer(text)):
            kind = token.lastgroup
            if token.end("bare") - token.start() > LONGEST_WORD:
                raise self._too_long(token)
            if kind in ("open", "list") and not in_value:
                keys_at_heading = keys
            elif kind == "list":
                items += token["list"].count(",")
            elif kind == "key":
                keys += 1
            in_value = kind == "key" or (in_value and (kind != "end" or depth > 0))
            depth = max(0, depth + (kind == "open") - (kind == "close"))
            dots = dots + (kind == "dot") if kind in ("dot", "string") else 0
            if depth > DEEPEST or (dots > DEEPEST and _is_dotted_key(text, token.end(), dots)):
                raise self._too_deep(token)
            in_table = 0 if keys_at_heading is None else keys - keys_at_heading
            if in_table > limits.MAP_REGIONS or keys > MOST_KEYS:
                raise self._too_many_keys(token)
            if count > _MOST_TOKENS:
                raise self._too_many_tokens(token)
            if items > MOST_ITEMS:
                raise self._too_many_items(token)
            # Headings stay as they are: a quoted one, such as ["given"], looks like a list.
            if bulky and (in_value or kind == "end"):
                lifted += self._swap(token)
            if token.end() - lifted > _MOST_FOR_TOMLLIB:
                raise self._too_much(token)

    def _swap(self, token: re.Match[str]) -> int:
        """Returns how many characters tomllib is spared."""
        kind, start, end = token.lastgroup, token.end("bare"), token.end()
        if end - start < (_LONG_LIST if kind == "list" else _LONG):
            return 0
        stand_in = "\n"
        if kind != "end":
            value = _list(token["list"]) if kind == "list" else _string(token["string"])
            if value is None:
                return 0
            name = f"{self._tag}{len(self._lifted)}"
            if isinstance(value, str):  # it may be an inline table's key, which must equal itself
                name = self._names.setdefault(value, name)
            self._lifted[name] = value
            stand_in = f"'{name}'"
        self._swaps.append((start, end, stand_in))
        return end - start

    def _too_deep(self, token: re.Match[str]) -> BadInput:
        message = _("This is nested past the limit of {limit} levels. Flatten it.")
        return self._fault(message.format(limit=DEEPEST), token)

    def _too_many_keys(self, token: re.Match[str]) -> BadInput:
        message = _(
            "The file is past the limit of {regions:,} regions or keys in one table, "
            "or of {keys:,} keys in all. Make it smaller."
        )
        return self._fault(message.format(regions=limits.MAP_REGIONS, keys=MOST_KEYS), token)

    def _too_many_tokens(self, token: re.Match[str]) -> BadInput:
        message = _(
            "The file is past the limit of {limit:,} keys, values and marks outside quotes. "
            'Make it smaller; a grid goes between """ and """.'
        )
        return self._fault(message.format(limit=_MOST_TOKENS), token)

    def _too_many_items(self, token: re.Match[str]) -> BadInput:
        message = _(
            "The lists are past the limit of {items:,} items. A map has at most {borders:,} "
            "borders, and a large grid is written as rows of text."
        )
        return self._fault(message.format(items=MOST_ITEMS, borders=limits.MAP_BORDERS), token)

    def _too_long(self, token: re.Match[str]) -> BadInput:
        message = _("This is past the limit of {limit:,} characters outside quotes. Shorten it.")
        place = line_and_column(self._source.text, token.start())
        return self._source.fault(message.format(limit=LONGEST_WORD), *place)

    def _too_much(self, token: re.Match[str]) -> BadInput:
        message = _(
            "The file is past the limit of {limit:,} characters beside its plain grids and lists. "
            "Make it smaller, and look here for a stray quote or backslash."
        )
        return self._fault(message.format(limit=_MOST_FOR_TOMLLIB), token)

    def _fault(self, message: str, token: re.Match[str]) -> BadInput:
        return self._source.fault(message, *line_and_column(self._source.text, token.end("bare")))


def _is_dotted_key(text: str, offset: int, dots: int) -> bool:
    """A row of dots is a grid that lost its quotes, and tomllib stops at it at once."""
    return ".." not in text[max(0, offset - 2 * dots) : offset]


def _list(typed: str) -> object:
    """Most lists are JSON already, or nearly."""
    near = typed if '"' in typed or "\\" in typed else typed.replace("'", '"')
    try:
        return _JSON.decode(near[:-1].rstrip().removesuffix(",") + "]")
    except ValueError:
        items = filter(None, _ITEMS.findall(typed))
        return [item[1:-1] if item[0] == "'" else _JSON.decode(item) for item in items]


def _string(typed: str) -> str | None:
    """`None` for what only tomllib can judge."""
    if found := _LITERAL_BLOCK.fullmatch(typed) or _LITERAL.fullmatch(typed):
        return found[1]
    if found := _BASIC_BLOCK.fullmatch(typed) or _BASIC.fullmatch(typed):
        value: str = _JSON.decode(f'"{found[1]}"')
        return value
    return None

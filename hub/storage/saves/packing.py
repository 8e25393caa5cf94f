"""Moves as compact text.

One-letter moves run together, each with its count if it repeats: `R12UL3`. Every other move is a
word of its own, with `*` and a count if it repeats.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby, repeat

from hub.core import limits
from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.state import Move

LINE = 96

_RUN = re.compile(r"([A-Z])([0-9]*)|([^A-Z\s*][^\s*]*)(?:\*([0-9]+))?|(\S)")
_COUNT = re.compile(r"(?<![^\s])[^A-Z\s][^\s*]*(?:\*([0-9]+))?|[A-Z]([0-9]+)")


def pack(moves: Sequence[Move]) -> str:
    lines: list[str] = []
    line, joinable = "", False
    for move, run in groupby(moves):
        count = sum(1 for _move in run)
        is_letter = len(move) == 1 and "A" <= move <= "Z"
        word = move if count == 1 else f"{move}{'' if is_letter else '*'}{count}"
        if line and len(line) + len(word) >= LINE:
            lines.append(line)
            line = ""
        line += word if not line or (joinable and is_letter) else f" {word}"
        joinable = is_letter
    return "".join(f"{line}\n" for line in (*lines, line) if line)


def unpack(text: str) -> Iterator[Move]:
    """Raises `HubError` before the first move if there would be too many."""
    _refuse_too_many(text)
    return _moves(text)


def _refuse_too_many(text: str) -> None:
    repeats = 0
    for match in _COUNT.finditer(text):
        digits = match[1] or match[2] or "1"
        repeats += int(digits) - 1 if len(digits) < 10 else limits.MOVES
        if repeats >= limits.MOVES:
            message = _("The save is past the limit of {limit:,} moves.")
            raise HubError(message.format(limit=limits.MOVES))


def _moves(text: str) -> Iterator[Move]:
    for match in _RUN.finditer(text):
        letter, times, word, word_times, junk = match.groups()
        move = letter or sys.intern(word or junk)  # A string for each move would be 50 bytes more.
        yield from repeat(move, int((times or word_times or "1")[:10]))

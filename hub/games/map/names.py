"""Names of regions as people type them: which are the same, and which look like slips."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from hub.core.text import plain

LONGEST = 100

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_DOUBLED = re.compile(r"(.)\1+")
_NUMBERS = re.compile(r"\d+")
_COMPARED_LETTERS = 24


def tidy(typed: str) -> str:
    """The name without stray spaces, or anything that cannot be seen."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", typed).translate(_INVISIBLE)
    return " ".join(plain(typed).split())


def slips(suspects: Iterable[str], names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each suspect that is one slip of the finger from another name, with that name.

    Two names are that close if leaving at most one letter out of each makes them equal. Looking
    those stubs up takes linear time, where comparing every pair would not.
    """
    by_stub: dict[str, list[str]] = {}
    for suspect in suspects:
        for stub in _stubs(suspect):
            by_stub.setdefault(stub, []).append(suspect)
    reported: set[str] = set()
    for name in names if by_stub else ():
        for stub in _stubs(name):
            if name in reported or stub not in by_stub:
                continue
            close, by_stub[stub] = by_stub[stub], []
            for suspect in close:
                if suspect != name and suspect not in reported:
                    reported.add(suspect)
                    yield suspect, name


def _stubs(name: str) -> list[str]:
    """Accents, punctuation and doubled letters do not count. Numbers must match exactly."""
    bare = unicodedata.normalize("NFKD", name).casefold()
    letters = _NOT_A_LETTER.sub("", bare)
    if len(letters) < 3:
        return []
    numbers = " ".join(_NUMBERS.findall(bare))
    word = _DOUBLED.sub(r"\1", letters)
    if len(letters) < (4 if letters.isascii() else 3):
        # Short names differ by one letter on purpose (Jin, Qin), but seldom by their order.
        return [word + numbers, "".join(sorted(word)) + "/" + numbers]
    gaps = range(min(len(word), _COMPARED_LETTERS))
    return [word + numbers, *(word[:gap] + word[gap + 1 :] + numbers for gap in gaps)]

"""Normalizes the names of regions, and finds those that look like typos."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hub.core.text import plain

LONGEST = 100

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_NUMBERS = re.compile(r"\d+")
_COMPARED_LETTERS = 24


def tidy(typed: str) -> str:
    """The name without stray spaces, or anything that cannot be seen."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", typed).translate(_INVISIBLE)
    return " ".join(plain(typed).split())


def typos(suspects: Sequence[str], names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each suspect that is one typo away from another name, with that name.

    Such names are equal once at most one letter is deleted from each. Looking those up takes
    linear time, where comparing every pair would not.
    """
    by_deletion: dict[str, str] = {}
    for suspect in suspects:
        by_deletion.update(dict.fromkeys(_deletions(suspect), suspect))
    reported: set[str] = set()
    for name in names if by_deletion else ():
        for suspect in sorted(set(filter(None, map(by_deletion.get, _deletions(name)))) - {name}):
            if reported.isdisjoint((name, suspect)) and _is_typo(_letters(name), _letters(suspect)):
                reported.add(suspect)
                yield suspect, name


def _letters(name: str) -> str:
    """Case, accents, punctuation and digits are left out."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", name).casefold())


def _without_repeats(letters: str) -> str:
    return "".join(letter for letter, _repeats in groupby(letters))


def _deletions(name: str) -> list[str]:
    """Doubled letters do not count, and numbers must match exactly."""
    letters = _letters(name)
    if len(letters) < 3:
        return []
    word = _without_repeats(letters)
    gaps = range(min(len(word), _COMPARED_LETTERS))
    word += " ".join(_NUMBERS.findall(name))
    return [word, *[word[:gap] + word[gap + 1 :] for gap in gaps]]


def _is_typo(one: str, other: str) -> bool:
    """For two names that share a deletion. East and West do too, but are two typos apart."""
    # Short names differ by one letter on purpose, like Jin and Qin.
    is_long = max(len(one), len(other)) > 3 or not one.isascii()
    one, other = _without_repeats(one), _without_repeats(other)
    if len(one) != len(other):
        return is_long
    differing = [at for at in range(len(one)) if one[at] != other[at]]
    if len(differing) == 2:
        first, second = differing
        return second == first + 1 and (one[first], one[second]) == (other[second], other[first])
    return not differing or (len(differing) == 1 and is_long)

"""The forms of each place's name, from the fullest down. No two places share a form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice

from rich.cells import cell_len, set_cell_size

from hub.core.i18n import speaks_chinese
from hub.core.text import fold
from hub.games.map.atlas import Land, is_chinese
from hub.views.ascii import to_ascii

Forms = tuple[str, ...]

_CODE_WIDTHS = (4, 3, 2)
_MOST_TRIES = 12
"""For one code, which keeps a map of thousands of like names quick."""


@lru_cache(8)
def name_forms(land: Land, names: tuple[str, ...], chinese: bool, plain: bool) -> list[Forms]:
    """`chinese` is for a reader of it, and `plain` for a terminal that cannot show it."""
    given = [land.short_names.get(name, ()) for name in names]
    fullest = [in_ascii(name) if plain else name for name in names]
    forms = [
        _chosen(name, short, chinese and not plain, plain)
        for name, short in zip(fullest, given, strict=True)
    ]
    taken = {fold(form) for own in forms for form in own}

    def offer(own: list[str], candidates: Iterable[str]) -> None:
        for form in islice(candidates, _MOST_TRIES):
            if form and cell_len(form) < cell_len(own[-1]) and fold(form) not in taken:
                taken.add(fold(form))
                own.append(form)
                return

    unset = [own for own in forms if len(own) == 1]
    for own in unset:
        for form in _trimmed(own[0]):
            offer(own, [form])
    for width in _CODE_WIDTHS:
        for own in unset:
            offer(own, _codes(own[0], width))
    return list(map(tuple, forms))


def fitting(forms: Forms, width: int) -> str:
    """The fullest form that fits, or else as much of the last as does."""
    fits = (form for form in forms if cell_len(form) <= width)
    return next(fits, set_cell_size(forms[-1], max(0, width)).strip())


def brief(name: str, plain: bool) -> str:
    """Of a name in two scripts, like 晋 Jin, the part that suits a sentence in this language."""
    both = re.fullmatch(r"([^\s!-~]+) ([A-Za-z][ -~]*)", name)
    if both and is_chinese(both[1]):
        return both[1] if speaks_chinese() and not plain else both[2]
    return name


def _chosen(name: str, given: Sequence[str], chinese: bool, plain: bool) -> list[str]:
    in_chinese = [short for short in given if is_chinese(short) and not plain]
    others = [short for short in given if not is_chinese(short)]
    if chinese and in_chinese:
        return [*in_chinese, *others]
    return [name, *(in_chinese if is_chinese(name) else ()), *others]


def in_ascii(name: str) -> str:
    return to_ascii(name).replace("?", "").strip() or to_ascii(name)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.partition(" (")[0])


def _trimmed(name: str) -> Iterator[str]:
    yield name.partition(" (")[0]
    if len(words := _words(name)) > 1:
        yield words[0] if is_chinese(words[0]) else f"{_initials(words[:-1])} {words[-1]}"


def _initials(words: Sequence[str]) -> str:
    return "".join(word if word.isdigit() else word[0] for word in words)


def _codes(name: str, width: int) -> Iterator[str]:
    """The initials, or else the first letter and some of the others. A number is never cut."""
    words = _words(name)
    if not words:
        return
    if is_chinese(words[0]):
        letters, count = words[0], width // 2
    else:
        letters, count = "".join(words), width
        if any(map(str.isdigit, letters)):
            number = "".join(re.findall(r"\d+", letters))
            yield from (form for form in (_initials(words), number) if len(form) <= width)
            return
        if len(words) > 1 and len(words) <= width:
            yield _initials(words)
    yield from (letters[0] + "".join(rest) for rest in combinations(letters[1:], count - 1))

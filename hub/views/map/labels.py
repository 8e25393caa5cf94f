"""Names made to fit, and the cells of a shape that have room for them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from hub.views.ascii import to_ascii

Run = tuple[int, int, int]
"""Cells in a row: y, the first x, and the x after the last."""


class Label(NamedTuple):
    name: str
    x: int
    y: int
    tag: Run
    """Where the color's number goes. It covers the name if the shape has only that row."""


def shortened(name: str, width: int, plain: bool = False) -> str:
    """The fullest form that fits. `plain` is for a terminal that cannot show Chinese."""
    if plain:
        name = to_ascii(name).replace("?", "").strip() or to_ascii(name)
    return next(
        (form for form in _forms(name, width) if cell_len(form) <= width),
        set_cell_size(name, max(0, width)).strip(),
    )


def _forms(name: str, width: int) -> Iterator[str]:
    yield name
    yield (name := name.partition(" (")[0])
    words = re.findall(r"[^\W_]+", name)
    if len(words) < 2:
        yield set_cell_size(name, min(4, width)).strip() if name.isascii() else name
    elif cell_len(words[0]) > len(words[0]):
        yield set_cell_size(words[0], width).strip() or name
    else:
        initials = [word if word.isdigit() else word[0] for word in words]
        yield f"{''.join(initials[:-1])} {words[-1]}"
        yield "".join(initials)


def area(runs: Sequence[Run]) -> int:
    return sum(end - start for _y, start, end in runs)


def label_for(name: str, runs: Sequence[Run], plain: bool) -> Label:
    """The name on a wide row near the middle, with room for the tag under, over or beside it."""
    middle = sum(y * (end - start) for y, start, end in runs) / area(runs) - 0.4
    wanted = max(4, cell_len(name) + 2)
    y, start, end = best = max(
        runs, key=lambda run: min(run[2] - run[1], wanted) - 1.2 * abs(run[0] - middle)
    )
    center = (start + end - 1) // 2
    beside = [run for run in runs if abs(run[0] - y) == 1 and run[1] <= center < run[2]]
    if beside:
        row, first, last = max(beside)
        reach = min(center - first, last - center - 1)
        tag = (row, center - reach, center + reach + 1) if reach >= 2 else (row, first, last)
    elif end - start >= 4:
        short = shortened(name, end - start - 2 - (end - start > 5), plain)
        start += (end - start - 1 - cell_len(short)) // 2
        after = start + cell_len(short)
        return Label(short, start, y, (y, after, min(end, after + 4)))
    else:
        tag = best
    room = end - start
    # The cells at the ends are left to the borders where that can be afforded.
    short = shortened(name, room - (room > 2) - (room > 4), plain)
    return Label(short, start + (room - cell_len(short)) // 2, y, tag)

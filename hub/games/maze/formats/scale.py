"""Finds how many characters or pixels one cell takes, from where the walls change."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

_MOST_BLUR = 4


@dataclass(frozen=True)
class Cells:
    """How one axis divides into cells."""

    edges: Sequence[int]
    """Where each cell begins, and where the last one ends."""
    thin: bool = False
    """Whether narrow walls and wide cells take turns."""

    @property
    def middles(self) -> list[int]:
        return [(start + end) // 2 for start, end in pairwise(self.edges)]

    @property
    def size(self) -> int:
        """Of the widest cell."""
        return max(end - start for start, end in pairwise(self.edges))

    def at(self, position: int) -> int:
        return max(0, min(bisect(self.edges, position), len(self.edges) - 1) - 1)


def columns_of(rows: Sequence[str]) -> list[str]:
    flat, width = "".join(rows), len(rows[0])
    return [flat[x::width] for x in range(width)]


def sampled(rows: Sequence[str], across: Cells, down: Cells) -> list[str]:
    rows = [rows[y] for y in down.middles]
    if across.size == 1:
        return rows
    flat, width = "".join(rows), len(rows[0])
    return columns_of([flat[x::width] for x in across.middles])


def exact_cells(lines: Sequence[str], largest: int) -> Cells:
    """For text, where every cell is repeated the same number of times, up to `largest`."""
    changes = [at for at in range(1, len(lines)) if lines[at] != lines[at - 1]]
    size = math.gcd(len(lines), *changes) if len(changes) > 1 else 1
    return Cells(range(0, len(lines) + 1, size if size <= largest else 1))


def measured_grid(rows: Sequence[str]) -> tuple[Cells, Cells]:
    """Across and down, for pixels. With no grid, each pixel is a cell."""
    changes = _changes(columns_of(rows)), _changes(rows)
    sharp = across, down = _measured(changes[0], 0), _measured(changes[1], 0)
    if min(across.size, down.size) > _MOST_BLUR:
        return sharp
    walls, least = sum(row.count("#") for row in rows), max(changes[1]) / 12
    is_fine = 3 * sum(change > least for change in changes[1]) > len(rows)
    is_exact = min(across.size, down.size) > 1 and _wall_area(rows, across, down) == walls
    for blur in () if is_fine or is_exact else range(1, _MOST_BLUR + 1):
        across, down = _measured(changes[0], blur), _measured(changes[1], blur)
        is_coarse = min(across.size, down.size) > 2 * blur + 2
        # Too wide a blur swallows thin walls whole.
        if is_coarse and abs(_wall_area(rows, across, down) - walls) < walls / 5:
            return across, down
    if min(cells.size for cells in sharp) > 1 or max(cells.size for cells in sharp) < 4:
        return sharp
    return Cells(range(len(rows[0]) + 1)), Cells(range(len(rows) + 1))


def _wall_area(rows: Sequence[str], across: Cells, down: Cells) -> int:
    widths = [end - start for start, end in pairwise(across.edges)]
    return sum(
        (bottom - top) * sum(compress(widths, map("#".__eq__, row)))
        for row, (top, bottom) in zip(
            sampled(rows, across, down), pairwise(down.edges), strict=True
        )
    )


def _measured(changes: Sequence[int], blur: int) -> Cells:
    """Resizing and compression leave the cells a little uneven."""
    edges = [0, *(_strongest(changes, blur) if blur else _edges(changes)), len(changes)]
    runs = [end - start for start, end in pairwise(edges)]
    walls, rooms = runs[::2], runs[1::2]
    takes_turns = len(runs) > 4 and len(runs) % 2 and _alike(walls, blur) and _alike(rooms, blur)
    if takes_turns and (min(rooms) > 2 or (len(runs) > 8 and (max(walls), min(rooms)) == (1, 2))):
        return Cells(edges, thin=sum(rooms) / len(rooms) >= 2 * sum(walls) / len(walls))
    if sorted(runs)[len(runs) // 2] > 4:  # A blurred edge may fall on either of two pixels.
        edges = [0, *(end for start, end in pairwise(edges) if end - start > 1)]
        runs = [end - start for start, end in pairwise(edges)]
    singles = [run for run in runs if run <= 1.4 * min(runs) + 1]
    unit = math.gcd(*runs) if min(runs) < 3 else sum(singles) / len(singles)
    counts = [round(run / unit) for run in runs]
    if any(abs(run - n * unit) > max(1, unit / 4) for run, n in zip(runs, counts, strict=True)):
        return Cells(range(len(changes) + 1))
    spans = zip(edges, runs, counts, strict=False)
    return Cells([*(at + run * k // n for at, run, n in spans for k in range(n)), len(changes)])


def _alike(runs: Sequence[int], blur: int) -> bool:
    return max(runs) - min(runs) <= max(2 if blur else 1, max(runs) // 4)


def _changes(lines: Sequence[str]) -> list[int]:
    """How much each line differs from the one before."""
    numbers = (int.from_bytes(line.encode()) for line in lines)
    return [0, *((one ^ other).bit_count() for one, other in pairwise(numbers))]


def _strongest(changes: Sequence[int], blur: int) -> list[int]:
    """The changes that are neither specks nor within `blur` of a larger one."""
    least = max(changes) / 12
    return [
        at
        for at in range(blur + 1, len(changes) - blur)
        if max(least, *changes[at - blur : at]) < changes[at] >= max(changes[at : at + blur + 1])
    ]


def _edges(changes: Sequence[int]) -> list[int]:
    """Where a line differs from the one before, unless a far larger change lies close by."""
    found = [at for at, change in enumerate(changes) if change]
    clear = [at for at in found if 4 * changes[at] > max(changes[max(0, at - 2) : at + 3])]
    # With a pixel for a cell there is no blur, and a small change is a small wall.
    return clear if len(changes) > 3 * len(clear) else found

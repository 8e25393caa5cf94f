"""Finds how many characters or pixels one cell takes, from where the walls change."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise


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


def measured_cells(lines: Sequence[str]) -> Cells:
    """For pixels, which resizing and compression leave a little uneven."""
    edges = [0, *_edges(lines), len(lines)]
    runs = [end - start for start, end in pairwise(edges)]
    walls, rooms = runs[::2], runs[1::2]
    if len(runs) > 4 and len(runs) % 2 and _alike(walls) and _alike(rooms) and min(rooms) > 2:
        return Cells(edges, thin=sum(rooms) / len(rooms) >= 2 * sum(walls) / len(walls))
    if sorted(runs)[len(runs) // 2] > 4:  # A blurred edge may fall on either of two pixels.
        edges = [0, *(end for start, end in pairwise(edges) if end - start > 1)]
        runs = [end - start for start, end in pairwise(edges)]
    singles = [run for run in runs if run <= 1.4 * min(runs) + 1]
    unit = math.gcd(*runs) if min(runs) < 3 else sum(singles) / len(singles)
    counts = [round(run / unit) for run in runs]
    if any(abs(run - n * unit) > max(1, unit / 4) for run, n in zip(runs, counts, strict=True)):
        return Cells(range(len(lines) + 1))
    spans = zip(edges, runs, counts, strict=False)
    return Cells([*(at + run * k // n for at, run, n in spans for k in range(n)), len(lines)])


def _alike(runs: Sequence[int]) -> bool:
    return max(runs) - min(runs) <= max(1, max(runs) // 4)


def _edges(lines: Sequence[str]) -> list[int]:
    """Where a line differs from the one before, unless a far larger change lies close by."""
    numbers = (int.from_bytes(line.encode()) for line in lines)
    changes = [0, *((one ^ other).bit_count() for one, other in pairwise(numbers))]
    found = [at for at, change in enumerate(changes) if change]
    clear = [at for at in found if 4 * changes[at] > max(changes[max(0, at - 2) : at + 3])]
    # With a pixel for a cell there is no blur, and a small change is a small wall.
    return clear if len(lines) > 3 * len(clear) else found

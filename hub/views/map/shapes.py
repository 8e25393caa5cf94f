"""Turns a window of a picture into runs of fill, thin borders and labels.

A border is a line along one side of a cell, so it takes no room of its own. A cell holds one glyph,
so each piece of border is matched with one of the two cells beside it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rich.cells import cell_len

from hub.core.geometry import Point
from hub.games.map.atlas import SEA
from hub.views.map.labels import Label, Run, area, label_for
from hub.views.map.scene import Places

_BUMPS = 4
_LABELED_EXCLAVE = 10


class Stroke(NamedTuple):
    """Cells in a row that are drawn alike."""

    x: int
    y: int
    length: int
    district: int
    side: str
    """Which side of the cells has a border: U, D, L, R or none."""
    across: int
    """The district on the other side of that border."""


class _Piece(NamedTuple):
    cell: Point
    side: str
    across: int


class Shapes:
    def __init__(self, cells: list[list[int]], places: Places, plain: bool) -> None:
        self.cells = cells
        self._owners = places.atlas.owners
        self.labels: list[tuple[int, Label]] = [
            (place, label_for(places.names[place], piece, plain))
            for place, runs in _runs(cells, places).items()
            for piece in _pieces(runs)
        ]
        self._written = set(self._label_cells())
        self._held: dict[Point, tuple[_Piece, _Piece]] = {}
        for ways in sorted(self._borders(), key=self._rank):
            self._match(ways, _BUMPS if self._rank(ways) == 0 else 0, set())
        self.strokes = list(self._strokes())

    def _label_cells(self) -> Iterator[Point]:
        for _place, (name, x, y, (row, start, end)) in self.labels:
            yield from ((column, y) for column in range(x, x + cell_len(name)))
            yield (start + end - 1) // 2, row

    def _borders(self) -> Iterator[tuple[_Piece, _Piece]]:
        """The two ways to draw each piece, the better first. Level ones come first."""
        cells = self.cells
        for y, (row, below) in enumerate(pairwise(cells)):
            for x, (here, there) in enumerate(zip(row, below, strict=True)):
                if here != there:
                    ways = _Piece((x, y), "D", there), _Piece((x, y + 1), "U", here)
                    yield ways[::-1] if there == SEA else ways
        for y, row in enumerate(cells):
            for x, (here, there) in enumerate(pairwise(row)):
                if here != there:
                    ways = _Piece((x, y), "R", there), _Piece((x + 1, y), "L", here)
                    yield ways[::-1] if there == SEA else ways

    def _rank(self, ways: tuple[_Piece, _Piece]) -> int:
        """Borders between regions matter most, then the coast, then those within a region."""
        one, other = ways[0].across, ways[1].across
        if SEA in (one, other):
            return 1
        return 2 if self._owners[one] == self._owners[other] else 0

    def _match(self, ways: tuple[_Piece, _Piece], bumps: int, tried: set[Point]) -> bool:
        """Take a free cell, or one whose piece can move over to its own other cell."""
        usable = [way for way in (ways, ways[::-1]) if way[0].cell not in self._written]
        for way in sorted(usable, key=lambda way: way[0].cell in self._held):
            cell = way[0].cell
            if cell in tried:
                continue
            tried.add(cell)
            if cell not in self._held or (
                bumps and self._match(self._held[cell], bumps - 1, tried)
            ):
                self._held[cell] = way[0], way[1]
                return True
        return False

    def _strokes(self) -> Iterator[Stroke]:
        for y, row in enumerate(self.cells):
            x = 0
            kinds = [
                (district, *self._held[x, y][0][1:])
                if (x, y) in self._held
                else (district, "", SEA)
                for x, district in enumerate(row)
            ]
            for (district, side, across), alike in groupby(kinds):
                length = len(list(alike))
                if district != SEA or side:
                    yield Stroke(x, y, length, district, side, across)
                x += length


def _runs(cells: Sequence[Sequence[int]], places: Places) -> dict[int, list[Run]]:
    runs: dict[int, list[Run]] = {}
    for y, row in enumerate(cells):
        x = 0
        for place, alike in groupby(row, lambda at: SEA if at == SEA else places.of_district(at)):
            end = x + len(list(alike))
            if place != SEA:
                runs.setdefault(place, []).append((y, x, end))
            x = end
    return runs


def _pieces(runs: list[Run]) -> list[list[Run]]:
    """The largest connected piece, and any exclave that is large enough for its own label."""
    pieces: list[list[Run]] = []
    for y, start, end in runs:
        joined: list[Run] = []
        apart = []
        for piece in pieces:
            if any(row == y - 1 and first < end and start < last for row, first, last in piece):
                joined += piece
            else:
                apart.append(piece)
        pieces = [*apart, [*joined, (y, start, end)]]
    main, *others = sorted(pieces, key=area, reverse=True)
    return [main, *(piece for piece in others if area(piece) >= _LABELED_EXCLAVE)]

"""Turns a window of a picture into runs of fill, thin borders and labels.

A border is a line along one side of a cell, so it takes no room of its own. A cell holds one glyph,
so each piece of border is matched with one of the two cells beside it.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hub.core.geometry import Point
from hub.games.map.atlas import SEA
from hub.views.look import Look
from hub.views.map.labels import Label, LabelPlacer, Run, area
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
    def __init__(
        self, cells: list[list[int]], places: Places, look: Look, districts: Collection[int] = ()
    ) -> None:
        """Every region is labeled, and then `districts` where there is still room."""
        self.cells = cells
        self._owners = places.atlas.owners
        placer, forms = LabelPlacer(cells), places.region_forms(look)
        pieces = [
            (region, piece)
            for region, runs in _runs(cells, self._owners.__getitem__).items()
            for piece in _pieces(runs)
        ]
        placed = placer.place([(forms[region], piece) for region, piece in pieces])
        self.labels = [(region, label) for (region, _), label in zip(pieces, placed, strict=True)]
        self.district_labels: dict[int, Label] = {}
        for district, runs in _runs(cells, int).items() if districts else ():
            if district in districts and self._owners.count(self._owners[district]) > 1:
                label = placer.name_only(places.forms(look)[district], runs)
                self.district_labels |= {district: label} if label else {}
        tags = (label.tag for _region, label in self.labels)
        self._written = {
            *self._name_cells(),
            *(((start + end - 1) // 2, y) for y, start, end in tags),
        }
        self._held: dict[Point, tuple[_Piece, _Piece]] = {}
        unmatched = [
            ways
            for ways in sorted(self._borders(), key=self._rank)
            if not self._match(ways, _BUMPS if self._rank(ways) == 0 else 0, set())
        ]
        # A number's cell is the last resort, which serves for as long as the region is blank.
        self._written = set(self._name_cells())
        for ways in unmatched:
            self._match(ways, 0, set())
        self.strokes = list(self._strokes())

    def _name_cells(self) -> Iterator[Point]:
        for label in (*(label for _region, label in self.labels), *self.district_labels.values()):
            y, start, end = label.name_run
            yield from ((x, y) for x in range(start, end))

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
                yield Stroke(x, y, length, district, side, across)
                x += length


def _runs(cells: Sequence[Sequence[int]], place_of: Callable[[int], int]) -> dict[int, list[Run]]:
    runs: dict[int, list[Run]] = {}
    for y, row in enumerate(cells):
        x = 0
        for place, alike in groupby(row, lambda at: SEA if at == SEA else place_of(at)):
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

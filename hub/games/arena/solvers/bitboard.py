"""Sets of cells as the bits of one integer, so that a flood fill takes a few shifts a step."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from hub.core.board import Board
from hub.core.geometry import STEPS, Point
from hub.core.state import Move

Cells = int
Body = tuple[Cells, ...]
"""A snake's segments, head first, each a single cell."""


class Bitboard:
    def __init__(self, board: Board) -> None:
        # A spare column keeps a shift from carrying one row's end into the next row.
        self._stride = board.width + (not board.wrap)
        floor = [(x, y) for y in range(board.height) for x in range(board.width)]
        self._bits = {(x, y): 1 << y * self._stride + x for x, y in floor if board.is_floor((x, y))}
        self.floor = self.cells(self._bits)
        self.exits: dict[Cells, dict[Move, Cells]] = {
            bit: {m: self._bits[to] for m in STEPS if (to := board.ahead(at, m)) in self._bits}
            for at, bit in self._bits.items()
        }
        self.spread = self._spreader(board)
        """Gives the cells next to these. Mask the result with floor."""

    def body(self, points: Iterable[Point]) -> Body:
        return tuple(map(self._bits.__getitem__, points))

    def cells(self, points: Iterable[Point]) -> Cells:
        return sum(set(self.body(points)))

    def points(self, cells: Cells) -> Iterator[Point]:
        return (point for point, bit in self._bits.items() if bit & cells)

    def layers(self, start: Cells, free: Cells) -> Iterator[Cells]:
        """Breadth first: `start`, then the free cells one step from it, two steps, and so on."""
        while start:
            yield start
            free &= ~start
            start = self.spread(start) & free

    def _spreader(self, board: Board) -> Callable[[Cells], Cells]:
        row = self._stride
        if not board.wrap:
            return lambda cells: cells << 1 | cells >> 1 | cells << row | cells >> row
        last, bottom, top = row - 1, row * (board.height - 1), (1 << row) - 1
        left = sum(1 << y * row for y in range(board.height))
        right = left << last

        def wrapped(cells: Cells) -> Cells:
            west, east = cells & left, cells & right
            across = (cells ^ east) << 1 | (cells ^ west) >> 1 | west << last | east >> last
            return across | cells << row | cells >> row | cells >> bottom | (cells & top) << bottom

        return wrapped


bitboard_of = lru_cache(8)(Bitboard)

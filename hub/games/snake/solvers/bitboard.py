"""Sets of cells as the bits of one number, so that a flood moves its whole frontier at once."""

from collections.abc import Iterable

from hub.games.snake.board import SnakeBoard

AREA_COST, DEAD_END_COST = 4, 3
"""Each against one pair of cells that lie side by side."""


class CellBits:
    def __init__(self, board: SnakeBoard) -> None:
        self.board = board
        self._width, self._size, self._wrap = board.width, board.size, board.wrap
        self._all = (1 << board.size) - 1
        self._first_column = self._all // ((1 << board.width) - 1)
        self._last_column = self._first_column << board.width - 1
        self.floor = self.of(board.floor)

    def of(self, cells: Iterable[int]) -> int:
        digits = bytearray(b"0" * self._size)
        for cell in cells:
            digits[cell] = ord("1")
        return int(digits[::-1], 2)

    def shifts(self, cells: int) -> tuple[int, int, int, int]:
        """The cells above, below, left and right of these. Bits past the board may be set."""
        width, first, last = self._width, cells & self._first_column, cells & self._last_column
        up, down = cells >> width, cells << width
        left, right = (cells ^ first) >> 1, (cells ^ last) << 1
        if not self._wrap:
            return up, down, left, right
        rest = self._size - width
        up |= cells << rest
        return up, down | cells >> rest, left | first << width - 1, right | last >> width - 1

    def flood(self, start: int, free: int, until: int = 0) -> int:
        """`start` and the free cells that it leads to. It stops on reaching any of `until`."""
        reached = frontier = start
        while frontier and not frontier & until:
            up, down, left, right = self.shifts(frontier)
            frontier = (up | down | left | right) & free & ~reached
            reached |= frontier
        return reached

    def dead_ends(self, cells: int) -> int:
        """Those of these cells that have fewer than two neighbors among them."""
        up, down, left, right = self.shifts(cells)
        return cells & ~(up & down | left & right | (up | down) & (left | right))

    def raggedness(self, cells: int) -> int:
        """Low for one compact area; high for many small ones, and for dead ends."""
        up, _down, left, _right = self.shifts(cells)
        level, upright = cells & left, cells & up
        joins = level.bit_count() + upright.bit_count()
        blocks = (level & self.shifts(level)[0]).bit_count()
        areas = cells.bit_count() - joins + blocks  # Euler's formula: less the islands in them.
        return AREA_COST * areas + DEAD_END_COST * self.dead_ends(cells).bit_count() - joins

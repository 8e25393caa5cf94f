"""A player's cursor and selection, and the moves that picking tiles makes."""

from hub.core.geometry import STEPS, Point
from hub.core.state import Move
from hub.games.link.board import TileBoard
from hub.games.link.moves import MISS, spell

LEAP = 4
"""Cells that a fast step of the cursor covers."""


class Picker:
    """Call `follow` with the board whenever it may have changed."""

    def __init__(self, board: TileBoard) -> None:
        self.board = board
        self.cursor: Point = (0, 0)
        self.selected: Point | None = None
        self._also_meant: Point | None = None

    @property
    def twins(self) -> list[Point]:
        """The other tiles with the selected face."""
        return [] if self.selected is None else self._twins_of(self.selected)

    def follow(self, board: TileBoard) -> None:
        """If tiles have moved, the selection is dropped: it may no longer be the same tile."""
        if board.cells != self.board.cells:
            self.unselect()
        self.board = board
        self._place(*self.cursor)

    def step(self, direction: str, cells: int = 1) -> None:
        dx, dy = STEPS[direction]
        self._place(self.cursor[0] + dx * cells, self.cursor[1] + dy * cells)

    def hop(self, backward: bool = False) -> None:
        """To the next twin of the selection, or else of the tile under the cursor.

        From an empty cell, with nothing selected, it goes to the nearest tile.
        """
        board, (x, y) = self.board, self.cursor
        if twins := self._twins_of(self.selected or self.cursor):
            here, way = board.cell(self.cursor), -1 if backward else 1
            self.cursor = min(
                twins, key=lambda twin: ((board.cell(twin) - here) * way - 1) % len(board.cells)
            )
        elif tiles := [board.point(cell) for cell in board.tiles()]:
            self.cursor = min(tiles, key=lambda tile: abs(tile[0] - x) + abs(tile[1] - y))

    def unselect(self) -> None:
        self.selected = self._also_meant = None

    def pick(self, point: Point | None = None, also: Point | None = None) -> Move | None:
        """Pick the tile at a point, or under the cursor. Gives the move to play, if that makes one.

        A click on a falling tile may mean that tile, or the one about to land there. `also` is
        the second meaning, and counts if only it makes a pair with the next pick.
        """
        point = point or self.cursor
        if self.board.contains(point):
            self.cursor = point
        if self.board.face(point) is None:
            return None
        first, meant = self.selected, self._also_meant
        self.unselect()
        for one in (first, meant):
            if one and point in self._twins_of(one) and self._linked(one, point):
                return spell(one, point)
        if first == point:
            return None
        self.selected, self._also_meant = point, also
        return MISS if first else None

    def _place(self, x: int, y: int) -> None:
        self.cursor = max(0, min(x, self.board.width - 1)), max(0, min(y, self.board.height - 1))

    def _linked(self, one: Point, other: Point) -> bool:
        return self.board.linked(self.board.cell(one), self.board.cell(other))

    def _twins_of(self, point: Point) -> list[Point]:
        face = self.board.face(point)
        tiles = map(self.board.point, self.board.showing(face) if face else ())
        return [tile for tile in tiles if tile != point]

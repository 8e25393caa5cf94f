"""Where a board lies on a canvas, and how large its tiles are."""

from dataclasses import dataclass

from hub.core.geometry import Point
from hub.games.link.board import TileBoard
from hub.views.canvas import Canvas
from hub.views.scrolling import scroll

PITCHES = (
    (8, 4),
    (7, 4),
    (6, 4),
    (5, 4),
    (6, 3),
    (5, 3),
    (4, 3),
    (4, 2),
    (3, 2),
    (3, 1),
    (2, 1),
    (1, 1),
)
"""Columns and rows from one tile to the next, the largest first."""
SCROLL_MARGIN = 3


@dataclass(frozen=True)
class TileLayout:
    size: Point
    """Of the board, in tiles."""
    pitch: Point
    origin: Point

    def corner(self, point: Point) -> Point:
        (left, top), (across, down) = self.origin, self.pitch
        return left + point[0] * across, top + point[1] * down

    def middle(self, point: Point) -> Point:
        """Where a line passes through a cell. The ring round the board is one character thick."""
        (x, y), (across, down) = self.corner(point), self.pitch
        (left, top), (right, bottom) = self.origin, self.corner(self.size)
        x, y = x + (across - 1) // 2, y + (down - 1) // 2
        left -= 2 if across > 2 and left > 1 else 1
        return max(left, min(x, right)), max(top - 1, min(y, bottom))

    def point_at(self, x: int, y: int) -> Point:
        return (x - self.origin[0]) // self.pitch[0], (y - self.origin[1]) // self.pitch[1]


def fitted(board: TileBoard, canvas: Canvas) -> TileLayout | None:
    """The largest layout that shows the whole board, with room for links round it if it can."""
    for across, down in PITCHES:
        spare = canvas.width - board.width * across, canvas.height - board.height * down
        if min(spare) >= (2 if across > 1 else 0):
            origin = (spare[0] + 1) // 2, (spare[1] + 1) // 2
            return TileLayout((board.width, board.height), (across, down), origin)
    return None


def scrolled(
    board: TileBoard, canvas: Canvas, focus: Point, before: TileLayout | None
) -> TileLayout:
    """Part of a board that is too large, moved no further than keeps `focus` well in view."""
    left, top = before.origin if before else (2, 1)
    # The ring round the board, where links run, adds a cell at each end.
    x = scroll(board.width + 2, canvas.width // 2, focus[0] + 1, 1 - left // 2, SCROLL_MARGIN)
    y = scroll(board.height + 2, canvas.height, focus[1] + 1, 1 - top, SCROLL_MARGIN)
    return TileLayout((board.width, board.height), (2, 1), (2 - 2 * x, 1 - y))

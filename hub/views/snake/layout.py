"""Where the board lies on a canvas, and how large."""

from dataclasses import dataclass

from hub.core.board import Board
from hub.core.geometry import Point
from hub.views.canvas import Canvas
from hub.views.scrolling import scroll

LARGEST_PITCH = 8
LARGEST_THRIFTY_PITCH = 4
"""Without true color. A step redraws a head and a tail, so larger cells send more bytes."""


@dataclass(frozen=True)
class Layout:
    """Sizes are in pixels: one column wide and half a row high, so about square."""

    pitch: int
    """From one cell to the next."""
    columns: range
    rows: range
    """The cells on view. A board too large for the canvas shows a window."""
    left: int = 0
    top: int = 0
    """The canvas column and row of the first cell."""

    @property
    def width(self) -> int:
        """In canvas columns."""
        return len(self.columns) * self.pitch

    @property
    def height(self) -> int:
        """In canvas rows."""
        return (len(self.rows) * self.pitch + 1) // 2

    @property
    def is_odd(self) -> bool:
        """Whether the last row of the canvas is only half used."""
        return len(self.rows) * self.pitch % 2 == 1

    def shows(self, point: Point) -> bool:
        return point[0] in self.columns and point[1] in self.rows

    def holds(self, x: int, y: int) -> bool:
        """Whether a column and a row of the canvas lie on the board."""
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height

    def pixel(self, point: Point) -> Point:
        """A cell's top left pixel, counted from the first cell's."""
        x, y = point[0] - self.columns.start, point[1] - self.rows.start
        return x * self.pitch, y * self.pitch

    def middle(self, point: Point) -> Point:
        """The canvas column and row of a cell's middle. One out of view is put on the frame."""
        x, y = self.pixel(point)
        half = (self.pitch - 1) // 2
        x, y = max(-1, min(self.width, x + half)), max(-1, min(self.height, (y + half) // 2))
        return self.left + x, self.top + y


def fit(board: Board, canvas: Canvas, head: Point, before: Layout | None) -> Layout:
    """The largest picture that fits inside a frame. A window stays put while it can."""
    across, down = max(2, canvas.width - 2), 2 * max(1, canvas.height - 2)
    most = LARGEST_PITCH if canvas.look.depth == "truecolor" else LARGEST_THRIFTY_PITCH
    largest = min(across // board.width, down // board.height, most)
    pitch = max(1, largest) if canvas.look.pixels else max(2, largest // 2 * 2)
    before = before or Layout(pitch, range(0), range(0))
    columns = _window(board.width, across // pitch, head[0], before.columns)
    rows = _window(board.height, down // pitch, head[1], before.rows)
    size = Layout(pitch, columns, rows)
    left, top = (canvas.width - size.width) // 2, (canvas.height - size.height) // 2
    return Layout(pitch, columns, rows, max(0, left), max(0, top))


def _window(side: int, room: int, head: int, before: range) -> range:
    room = min(room, side)
    start = before.start if len(before) == room else None
    start = scroll(side, room, head, start, room // 5, jump=True)
    return range(start, start + room)

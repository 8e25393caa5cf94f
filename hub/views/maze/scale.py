"""How large a maze is drawn, and which part of it is in view."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hub.core.geometry import Point
from hub.views.canvas import Canvas
from hub.views.scrolling import scroll


class Axis(NamedTuple):
    """The size of the even tiles and of the odd ones. They differ where walls are thin."""

    even: int
    odd: int

    def length(self, tiles: int) -> int:
        return (tiles + 1) // 2 * self.even + tiles // 2 * self.odd

    def tiles_in(self, room: int) -> int:
        pairs, rest = divmod(room, self.even + self.odd)
        return 2 * pairs + (rest >= self.even)


@dataclass(frozen=True)
class Scale:
    medium: Literal["pixels", "text", "lines"]
    """`down` counts half rows for pixels, and rows otherwise."""
    across: Axis
    down: Axis
    shrink: int = 1
    """How many tiles each way are drawn as one."""

    @property
    def has_letters(self) -> bool:
        """Whether a letter can stand on a tile without hiding a wall beside it that matters."""
        return self.medium != "pixels" or self.down.odd >= 3 or self.shrink > 1

    def room(self, canvas: Canvas) -> Point:
        # With lines, the top wall takes a row of its own.
        height = {"pixels": 2 * canvas.height, "text": canvas.height, "lines": canvas.height - 1}
        return canvas.width, max(0, height[self.medium])

    def shrunk(self, size: Point) -> Point:
        return -(-size[0] // self.shrink), -(-size[1] // self.shrink)

    def fits(self, size: Point, canvas: Canvas) -> bool:
        (width, height), (columns, rows) = self.shrunk(size), self.room(canvas)
        return self.across.length(width) <= columns and self.down.length(height) <= rows


_ONE, _TWO = Axis(1, 1), Axis(2, 2)
GLYPHS = Scale("text", _TWO, _ONE)
LINES = Scale("lines", Axis(1, 2), Axis(0, 1))
_LARGE = [Scale("pixels", Axis(side, side), Axis(side, side)) for side in (8, 6, 5, 4, 3)]
_THIN = [Scale("pixels", Axis(1, side), Axis(1, side)) for side in (9, 7, 5, 4, 3)]
_THIN_SCROLLING = _THIN[-1]
_THIN_TIGHT = Scale("pixels", Axis(1, 2), Axis(1, 2)), Scale("pixels", Axis(1, 2), _ONE)


def scales(size: Point, thin: bool, classic: bool, canvas: Canvas) -> list[Scale]:
    """The steps of the zoom, from the closest to the first that shows the whole maze."""
    found: list[Scale] = []
    for scale in _every_scale(size, thin, classic, canvas):
        if scale.fits(size, canvas):
            return [*found, scale]
        if scale.across.odd <= 2 or scale == _THIN_SCROLLING:  # Larger ones show too little.
            found.append(scale)
    return found


def _every_scale(size: Point, thin: bool, classic: bool, canvas: Canvas) -> Iterator[Scale]:
    pixels = canvas.look.pixels
    if pixels and not classic:
        yield from _THIN if thin else _LARGE
    if classic or not (thin and pixels):
        yield GLYPHS
    if thin and pixels:
        yield from (scale for scale in _THIN_TIGHT if scale.fits(size, canvas))
    if thin and not pixels:
        yield LINES
    smallest = Scale("pixels" if pixels else "text", _ONE, _ONE)
    if pixels or not thin:
        yield smallest
    columns, rows = smallest.room(canvas)
    whole = max(2, -(-size[0] // max(1, columns)), -(-size[1] // max(1, rows)))
    for shrink in (*(step for step in (4, 12) if 2 * step <= whole), whole):
        yield Scale(smallest.medium, _ONE, _ONE, shrink)


class Window:
    """The tiles in view, and where on the canvas they are."""

    xs: range
    ys: range

    def __init__(
        self, scale: Scale, size: Point, canvas: Canvas, focus: Point, before: "Window | None"
    ) -> None:
        self.scale = scale
        (width, height), (columns, rows) = scale.shrunk(size), scale.room(canvas)
        last = before if before and before.scale == scale else None
        x, y = focus[0] // scale.shrink, focus[1] // scale.shrink
        self.xs = _in_view(scale.across, width, columns, x, last.xs if last else None)
        self.ys = _in_view(scale.down, height, rows, y, last.ys if last else None)
        self._per_row = 2 if scale.medium == "pixels" else 1
        self.left = (columns - scale.across.length(len(self.xs))) // 2
        self.top = (rows - scale.down.length(len(self.ys))) // 2 // self._per_row

    def place(self, x: int, y: int) -> Point:
        """The column and row of the middle of a tile in view."""
        across, down = self.scale.across, self.scale.down
        column = across.length(x - self.xs.start) + (across[x & 1] - 1) // 2
        row = (down.length(y - self.ys.start) + (down[y & 1] - 1) // 2) // self._per_row
        return self.left + column, self.top + row + (self.scale.medium == "lines")

    def tile_at(self, column: int, row: int) -> Point:
        scale, row = self.scale, row - self.top - (self.scale.medium == "lines")
        x = self.xs.start + scale.across.tiles_in(column - self.left)
        y = self.ys.start + scale.down.tiles_in(row * self._per_row)
        return x * scale.shrink, y * scale.shrink


def _in_view(axis: Axis, tiles: int, room: int, focus: int, before: range | None) -> range:
    """The view moves only when the focus leaves its middle third."""
    count = min(tiles, axis.tiles_in(room))
    if axis.even != axis.odd:
        count -= count > 0 and count % 2 == 0  # From wall to wall.
    first = scroll(tiles, count, focus, before.start if before else None, count // 3)
    if axis.even != axis.odd:
        first -= first % 2
    return range(first, first + count)

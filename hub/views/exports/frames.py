"""A frame of an export, as cells with plain colors, and what changed since the frame before."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

from hub.views import theme
from hub.views.canvas import COVERED, Canvas
from hub.views.look import Ink, Look

CELL_WIDTH, CELL_HEIGHT = 8, 16
SIGNATURE = "Exported by gamehub"
"""Near the start of every picture and page, so that an export can tell what it may replace."""


class Frame(NamedTuple):
    canvas: Canvas
    step: int
    start: float
    end: float
    """In seconds."""


class Writer(Protocol):
    """Takes the frames as they come, and keeps only their encoded form."""

    def add(self, frame: Frame) -> None: ...

    def finish(self) -> bytes: ...


class Cell(NamedTuple):
    char: str
    fg: str
    bg: str
    bold: bool
    underline: bool
    columns: int


def changed_cells(before: Canvas | None, after: Canvas) -> Iterator[tuple[int, int, Cell]]:
    for y in range(after.height):
        if before and before.chars[y] == after.chars[y] and before.inks[y] == after.inks[y]:
            continue
        old = row_cells(before, y) if before else {}
        yield from ((x, y, cell) for x, cell in row_cells(after, y).items() if old.get(x) != cell)


def row_cells(canvas: Canvas, y: int) -> dict[int, Cell]:
    chars = canvas.chars[y]
    return {
        x: _cell(char, ink, following == COVERED, canvas.look)
        for x, (char, ink, following) in enumerate(
            zip(chars, canvas.inks[y], [*chars[1:], " "], strict=True)
        )
        if char != COVERED
    }


@lru_cache(8192)
def _cell(char: str, ink: Ink, is_wide: bool, look: Look) -> Cell:
    fg, bg = look.color(ink.fg or theme.FOREGROUND), look.color(ink.bg or theme.BACKGROUND)
    if char == "█":
        return Cell(" ", fg, fg, False, False, 1)
    if (char == " " and not ink.underline) or not char.isprintable():
        return Cell(" ", bg, bg, False, False, 1 + is_wide)
    return Cell(char, fg, bg, ink.bold, ink.underline, 1 + is_wide)

"""The picture of one tile, in each of the ways in which it can be marked."""

from enum import Enum, auto
from functools import lru_cache

from rich.cells import cell_len

from hub.core.geometry import Point
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.link import look as art
from hub.views.look import Color, Ink, Look


class Mark(Enum):
    PLAIN = auto()
    FAINT = auto()
    """Plain, in a second shade: small tiles have no gaps, so they are checkered."""
    GHOST = auto()
    TWIN = auto()
    CURSOR = auto()
    SELECTED = auto()
    WRONG = auto()


_SOLID = {Mark.CURSOR: theme.FOREGROUND, Mark.SELECTED: theme.ACCENT, Mark.WRONG: theme.BAD}


def tile_ink(hue: Color, mark: Mark, look: Look) -> Ink:
    if mark in _SOLID:
        underline = mark is not Mark.CURSOR
        return Ink(theme.BACKGROUND, _SOLID[mark], True, underline and look.mono, standout=True)
    if mark is Mark.TWIN:
        return Ink(theme.BACKGROUND, hue, bold=True, underline=True)
    if mark is Mark.GHOST:
        return Ink(hue if look.shades else theme.MUTED, underline=look.mono)
    if not look.shades:
        return Ink(hue)
    if look.depth == "256":
        return Ink(hue, art.DEEP_SLATE if mark is Mark.FAINT else art.SLATE, bold=True)
    tint = 0.12 if mark is Mark.FAINT else 0.26 if look.dark else 0.2
    return Ink(hue, look.blend(theme.BACKGROUND, hue, tint), bold=True)


def body(pitch: Point, wide: bool) -> tuple[range, range]:
    """The columns and rows that a tile fills. Half blocks round it center its glyph."""
    across, down = pitch
    indented = across > 3 and (across % 2 == 0) == wide
    columns = range(across) if across <= 2 else range(indented, across - 1)
    return columns, range(1) if down == 1 else range(down % 2, down - 1)


@lru_cache(2048)
def sprite(glyph: str, ink: Ink, pitch: Point, wide: bool, look: Look) -> Canvas:
    """A tile with its gaps. `wide` is whether any glyph on the board takes two columns."""
    tile = Canvas(*pitch, look)
    columns, rows = body(pitch, wide)
    tile.fill(columns.start, rows.start, len(columns), len(rows), ink._replace(underline=False))
    if ink.bg and look.pixels:
        _round_off(tile, columns, rows, ink.bg)
    x = columns.start + (len(columns) - cell_len(glyph) + (pitch[0] == 3)) // 2
    tile.put(x, (pitch[1] - 1) // 2, glyph, ink)
    return tile


def _round_off(tile: Canvas, columns: range, rows: range, color: Color | str) -> None:
    """Grow the body by half a character, with a darker foot that gives it thickness."""
    foot = art.DEEP_SLATE if color is art.SLATE else tile.look.blend(color, theme.BACKGROUND, 0.35)
    edges = [(rows.start - 1, art.TOP_EDGE, color), (rows.stop, art.LOW_EDGE, foot)]
    for y, (left, level, right), shade in [*edges, *((y, art.SIDE_EDGES, color) for y in rows)]:
        tile.put(columns.start - 1, y, left, Ink(shade))
        if y not in rows:
            tile.put(columns.start, y, level * len(columns), Ink(shade))
        if columns.start or tile.width == 3:
            tile.put(columns.stop, y, right, Ink(shade))

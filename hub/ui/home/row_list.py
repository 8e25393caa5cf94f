"""Home's list: headings, and levels with their marks and stars."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.cells import cell_len

from hub.core.text import plain
from hub.ui.widgets.long_list import LongList
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.look import Ink
from hub.views.text import pad

if TYPE_CHECKING:
    from hub.ui.home.rows import Row


class RowList(LongList["Row"]):
    WRAPS = True

    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda row: plain(row.label), moved)

    def draw_row(self, canvas: Canvas, y: int, width: int, item: Row, is_chosen: bool) -> None:
        glyph, aside = canvas.look.glyph, item.aside(canvas.look)
        edge = width - 1 - cell_len(aside)
        mark = "" if item.is_heading else f"{glyph(item.mark)} "
        text = canvas.clip(f" {mark}{self.text_of(item)}", edge - bool(aside))
        if is_chosen:
            canvas.put(0, y, f"{pad(text, edge)}{aside} ", theme.CHOSEN)
        elif item.is_heading:
            end = canvas.put(0, y, text, Ink(theme.MUTED, bold=True)) + 1
            canvas.put(end, y, glyph(theme.LINE) * (edge - end - bool(aside)), theme.RULE)
            canvas.put(edge, y, aside, theme.QUIET)
        else:
            canvas.put(0, y, text)
            canvas.put(edge, y, aside, Ink(theme.ACCENT))

"""The viewer's chart of progress, with marks on the timeline under it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hub.ui.replay.playback import Playback
from hub.views import theme
from hub.views.canvas import Canvas, Span
from hub.views.look import Glyph, Ink
from hub.views.side_by_side import RUN_INKS

SECOND_CURVE = Glyph("•", "o")

Curve = Callable[[int], int | None]
"""Progress at a position of the playback; `None` after a shorter run's end."""


class ChartMark(NamedTuple):
    position: int
    sign: Span
    click: Callable[[], object]


@dataclass(frozen=True)
class ProgressChart:
    """The first curve is drawn as bars, and a second as dots. A click anywhere goes there."""

    playback: Playback
    curves: Sequence[Curve]
    marks: Sequence[ChartMark] = ()
    """Of two in one column, the later one shows."""

    def draw(self, canvas: Canvas, y: int) -> int:
        playback, glyph = self.playback, canvas.look.glyph
        rows, last = 5 if canvas.height > 26 else 3, max(1, canvas.width - 1)
        rows += 3 * (len(self.curves) - 1)  # A dot can only be placed to the row.
        positions = [playback.length * x // last for x in range(canvas.width)]
        curves = [list(map(curve, positions)) for curve in self.curves]
        known = [value for curve in curves for value in curve if value is not None] or [0]
        low, span = min(known), max(1, max(known) - min(known))
        knob = self._column(playback.position, last)
        for x, (position, *values) in enumerate(zip(positions, *curves, strict=True)):
            top = 8 * rows - 1
            bar, *dots = (0 if one is None else 1 + (one - low) * top // span for one in values)
            ink = Ink(theme.INFO) if x <= knob else theme.RULE
            for row in range(rows):
                level = max(0, min(8, bar - 8 * (rows - 1 - row)))
                canvas.put(x, y + row, glyph(theme.BARS)[level], ink)
            for dot in filter(None, dots):
                row = (dot - 1) // 8
                on_bar = RUN_INKS[1]._replace(bg=ink.fg if bar - 8 * row > 4 else None)
                canvas.put(x, y + rows - 1 - row, SECOND_CURVE, on_bar)
            canvas.on_click(x, y, 1, rows + 1, partial(playback.seek, position or 0))
        line = y + rows
        canvas.put(0, line, glyph(theme.GAUGE_FULL) * knob, theme.KEY)
        canvas.put(knob, line, theme.KNOB, theme.KEY)
        canvas.put(knob + 1, line, glyph(theme.GAUGE_EMPTY) * (last - knob), theme.RULE)
        for mark in self.marks:
            x = self._column(mark.position, last)
            canvas.put(x, line, mark.sign[0], theme.CHOSEN if x == knob else mark.sign[1])
            canvas.on_click(x, line, 1, 1, mark.click)
        return line + 1

    def _column(self, position: int, last: int) -> int:
        return round(position * last / max(1, self.playback.length))

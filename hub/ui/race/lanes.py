"""Drawing a race: a framed lane for each runner, with its board and its counts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from hub.core.i18n import _
from hub.core.state import Status
from hub.ui import words
from hub.ui.drawing import theme
from hub.ui.drawing.canvas import Canvas, Span
from hub.ui.drawing.look import Ink
from hub.ui.drawing.panel import Chips, Note
from hub.ui.drawing.text import wrap
from hub.ui.race.contest import Runner
from hub.ui.race.durations import duration

NARROWEST = 38
"""A lane that is narrower cannot show the classic boards."""
ROOMY = 15
"""From this height a lane has two rows of counts."""
NOTE_ROWS = 4


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def arrange(count: int, width: int, height: int) -> list[Area]:
    """In one row while the lanes stay wide enough, else in two. A spare area comes last."""
    columns = count if (width - 1) // count > NARROWEST else 2
    rows = math.ceil(count / columns)
    across, down = width // columns, height // rows
    cells = ((column, row) for row in range(rows) for column in range(columns))
    return [Area(column * across, row * down, across - 1, down) for column, row in cells]


def draw_lane(canvas: Canvas, runner: Runner, chosen: bool, leads: bool) -> None:
    rows = 2 if canvas.height >= ROOMY else 1
    board = Canvas(canvas.width, canvas.height - 1 - rows, canvas.look)
    if board.width and board.height:
        runner.painter.paint(board)
        board.hotspots.clear()
        canvas.paste(0, 1, board)
    _draw_heading(canvas, runner, chosen, leads)
    counts = Canvas(canvas.width - 1, rows, canvas.look)
    Chips(_counts(runner), gap=2).draw(counts, 0)
    canvas.paste(1, max(0, canvas.height - rows), counts)
    if runner.run.done and runner.match.status is not Status.SOLVED:
        _draw_reason(canvas, runner.run.message, canvas.height - rows)


def draw_about(canvas: Canvas, runner: Runner) -> None:
    """For a spare area: how the chosen runner thinks, and what its marks mean."""
    y = Note(runner.name, theme.KEY).draw(canvas, 1)
    y = Note(_(runner.run.solver.summary)).draw(canvas, y) + 1
    for item in runner.painter.legend(canvas.look):
        y = item.draw(canvas, y)


def _draw_heading(canvas: Canvas, runner: Runner, chosen: bool, leads: bool) -> None:
    match, glyph = runner.match, canvas.look.glyph
    result, ink = match.game.headline(match.state), theme.STRONG
    if runner.run.done:
        won = match.status is Status.SOLVED
        mark = glyph(theme.PIN if leads and won else theme.DONE if won else theme.FAULT)
        said = result if won or runner.run.rank[2] else words.status_word(match.status)
        result, ink = f"{mark} {said}", Ink(words.status_color(match.status), bold=True)
    start = canvas.width - cell_len(result) - 2
    canvas.put(0, 0, glyph(theme.LINE) * canvas.width, theme.RULE)
    name = canvas.clip(runner.name, start - 3)
    canvas.put(0, 0, f" {name} ", theme.CHOSEN if chosen else theme.KEY)
    canvas.put(start, 0, f" {result} ", ink)


def _counts(runner: Runner) -> list[Sequence[Span]]:
    run, match = runner.run, runner.match
    counts: dict[str, int | str] = {_("Time"): duration(run.seconds)}
    counts |= run.thought.counts() if run.thought else {}
    if f"{match.state.steps:,} " not in match.game.headline(match.state):
        counts.setdefault(_("Steps"), match.state.steps)
    return [
        [
            (f"{label} ", theme.QUIET),
            (f"{value:,}" if isinstance(value, int) else value, theme.TEXT),
        ]
        for label, value in counts.items()
    ]


def _draw_reason(canvas: Canvas, message: str, bottom: int) -> None:
    rows = min(NOTE_ROWS, len(wrap(message, canvas.width - 2)), bottom - 1)
    if rows > 0:
        ink = Ink(theme.BAD, theme.SURFACE)
        note = Canvas(canvas.width - 2, rows, canvas.look, ink)
        Note(message, ink).draw(note, 0)
        canvas.fill(0, bottom - rows, canvas.width, rows, ink)
        canvas.paste(1, bottom - rows, note)

"""Drawing a race: a lane for each runner, with its name, its board and its counts."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len

from hub.core.durations import duration
from hub.core.i18n import N_, _
from hub.core.state import Status
from hub.ui.race.race import Runner
from hub.views import result_text, theme
from hub.views.canvas import Canvas
from hub.views.look import Ink
from hub.views.painter import AnyPainter
from hub.views.panel import Chips, Gap, Item, Note, Stat, draw_items
from hub.views.text import wrap

NARROWEST = 38
"""A lane that is narrower cannot show the classic boards."""
ROOMY = 16
"""From this height a lane has rows to spare for its counts."""
TALL = 34
"""From this height it also has room to say how its solver thinks."""
SIDE = 15
NOTE_ROWS = 4
FULL_ROWS = 10, 9
"""Rows for the counts and for how the solver thinks: enough, and barely enough."""


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class RaceLayout(NamedTuple):
    """The parts of a lane below its heading."""

    board: Area
    counts: Area


def arrange(count: int, width: int, height: int) -> list[Area]:
    """In one row while the lanes stay wide enough, else in two. A spare area comes last."""
    columns = count if width // count > NARROWEST else 2
    rows = math.ceil(count / columns)
    across, down = width // columns, height // rows
    cells = ((column, row) for row in range(rows) for column in range(columns))
    return [Area(column * across, row * down, across - 1, down) for column, row in cells]


def lay_out(lane: Canvas, painter: AnyPainter) -> RaceLayout:
    """Where rows are scarce and the board leaves columns free, the counts stand beside it.

    Where it leaves rows free, they are given in full under it.
    """
    width, height = lane.width, lane.height - 1
    if lane.height < ROOMY and _extent(painter, width, height, lane)[0] < width - SIDE:
        rest = width - SIDE
        return RaceLayout(Area(0, 1, rest - 1, height), Area(rest, 2, SIDE - 1, height - 1))
    rows = height * 2 // 3 if lane.height >= TALL else height - (2 if lane.height >= ROOMY else 1)
    if ROOMY <= lane.height < TALL:
        whole = _extent(painter, width, rows, lane)
        fewer = (height - taken for taken in FULL_ROWS)
        rows = next((n for n in fewer if _extent(painter, width, n, lane) == whole), rows)
    return RaceLayout(Area(0, 1, width, rows), Area(1, 1 + rows, width - 2, height - rows))


def draw_lane(lane: Canvas, layout: RaceLayout, runner: Runner, chosen: bool, leads: bool) -> None:
    board, counts = (lane.blank(part.width, part.height) for part in layout)
    runner.painter.paint(board)
    board.hotspots.clear()
    has_lost = runner.run.done and runner.match.status is not Status.SOLVED
    reason = runner.run.message if has_lost else ""
    lane.paste(layout.board.x, layout.board.y, board)
    is_tall = counts.height > 2 * NOTE_ROWS and counts.width > SIDE
    draw_items(counts, _in_full(runner, counts, reason) if is_tall else _in_brief(runner, counts))
    lane.paste(layout.counts.x, layout.counts.y, counts)
    if reason and not is_tall:
        _draw_reason(lane, reason, 1 + board.height)
    _draw_heading(lane, runner, chosen, leads)


def draw_about(area: Canvas, runner: Runner) -> None:
    """For the spare area: how the chosen runner thinks, and what its marks mean."""
    text = area.blank(area.width - 2, area.height)
    draw_items(text, [Note(runner.name, theme.KEY), *_about(runner, area)], y=1)
    area.paste(1, 0, text)


def _extent(painter: AnyPainter, width: int, height: int, lane: Canvas) -> tuple[int, int]:
    """The columns and rows that the board takes up, when it is given this many."""
    painter.paint(canvas := lane.blank(width, height))
    used = [
        (x, y)
        for y, (chars, inks) in enumerate(zip(canvas.chars, canvas.inks, strict=True))
        for x, (char, ink) in enumerate(zip(chars, inks, strict=True))
        if char != " " or ink.bg
    ]
    if not used:
        return 0, 0
    xs, ys = zip(*used, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _draw_heading(lane: Canvas, runner: Runner, chosen: bool, leads: bool) -> None:
    match, glyph = runner.match, lane.look.glyph
    result, ink = match.game.headline(match.state), theme.STRONG
    if runner.run.done:
        won = match.status is Status.SOLVED
        mark = glyph(theme.PIN if leads and won else theme.DONE if won else theme.FAULT)
        scored = won or match.game.merit(match.state)
        said = result if scored else result_text.status_word(match.status)
        result, ink = f"{mark} {said}", result_text.status_ink(match.status)
    start = lane.width - cell_len(result) - 2
    lane.put(0, 0, glyph(theme.LINE) * lane.width, theme.RULE)
    lane.put(0, 0, f" {lane.clip(runner.name, start - 3)} ", theme.CHOSEN if chosen else theme.KEY)
    lane.put(start, 0, f" {result} ", ink)


def _counts(runner: Runner) -> dict[str, str]:
    run = runner.run
    counts: dict[str, int | str] = {N_("Time"): duration(run.seconds)}
    counts |= run.thought.describe().counts if run.thought else {}
    counts.setdefault(N_("Steps"), runner.match.state.steps)
    return {_(label): f"{n:,}" if isinstance(n, int) else n for label, n in counts.items()}


def _in_brief(runner: Runner, canvas: Canvas) -> list[Item]:
    counts = _counts(runner).items()
    if canvas.width <= SIDE:
        return [Stat(*count) for count in counts]
    return [Chips([[(f"{label} ", theme.QUIET), (n, theme.STRONG)] for label, n in counts], gap=2)]


def _in_full(runner: Runner, canvas: Canvas, reason: str) -> Iterator[Item]:
    yield from (Stat(*count) for count in _counts(runner).items())
    yield Gap()
    yield from [Note(reason, Ink(theme.BAD))] if reason else _about(runner, canvas)


def _about(runner: Runner, canvas: Canvas) -> Iterator[Item]:
    yield Note(_(runner.run.solver.summary))
    yield from runner.painter.legend(canvas.look)


def _draw_reason(lane: Canvas, reason: str, bottom: int) -> None:
    rows = min(NOTE_ROWS, len(wrap(reason, lane.width - 2)), bottom - 1)
    ink = Ink(theme.BAD, theme.SURFACE)
    note = Canvas(lane.width - 2, rows, lane.look, ink)
    Note(reason, ink).draw(note, 0)
    lane.fill(0, bottom - rows, lane.width, rows, ink)
    lane.paste(1, bottom - rows, note)

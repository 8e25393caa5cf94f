"""A replay as an asciicast v2 file, drawn as the viewer draws it."""

import json
from collections.abc import Iterator

from rich.color import ColorSystem

from hub.core.i18n import _, scenario_words
from hub.core.match import AnyMatch
from hub.views import result_text
from hub.views.bars import draw_title
from hub.views.canvas import Canvas
from hub.views.look import Ink, Look
from hub.views.painter import AnyPainter
from hub.views.painters import painter_for
from hub.views.panel import Heading, Item, Note, Stat, draw_items
from hub.views.segments import changed_span, row_segments

WIDTH, HEIGHT, PANEL = 80, 24, 22
LONGEST = 120.0
"""A longer game is sped up to take this many seconds."""
FRAMES_A_SECOND = 15
LAST_FRAME = 3.0


def asciicast(match: AnyMatch, title: str) -> str:
    title = scenario_words(title)
    header = {"version": 2, "width": WIDTH, "height": HEIGHT, "title": title}
    lines = [json.dumps(header | {"env": {"TERM": "xterm-256color"}})]
    match = match.copy()
    shown: Canvas | None = None
    time = 0.0
    for time, position in _frames(match, painter_for(match, {})):
        match.timeline.seek(position)
        # A new painter has no earlier frame to animate from, so the file is the same every time.
        frame = _draw(painter_for(match, {}), title)
        output = _difference(shown, frame)
        lines.append(json.dumps([round(time, 3), "o", output]))
        shown = frame
    lines.append(json.dumps([round(time + LAST_FRAME, 3), "o", f"\x1b[{HEIGHT};1H\x1b[?25h"]))
    return "\n".join(lines) + "\n"


def _frames(match: AnyMatch, painter: AnyPainter) -> Iterator[tuple[float, int]]:
    moves = match.timeline.moves
    scale = min(1, LONGEST / (sum(map(painter.seconds_for, moves)) or 1))
    time = last = 0.0
    yield time, 0
    for position, move in enumerate(moves, 1):
        time += painter.seconds_for(move) * scale
        if time - last >= 1 / FRAMES_A_SECOND or position == len(moves):
            yield time, position
            last = time


def _draw(painter: AnyPainter, title: str) -> Canvas:
    look, match = Look(), painter.match
    frame = Canvas(WIDTH, HEIGHT, look)
    board, panel = Canvas(WIDTH - PANEL, HEIGHT - 1, look), Canvas(PANEL - 2, HEIGHT - 2, look)
    draw_title(frame, result_text.game_title(match.game.name), title, result_text.remarks(match))
    painter.paint(board)
    items: list[Item] = [*painter.status(look), Stat(_("Played by"), match.solver or match.player)]
    if match.outcome:
        ink = Ink(result_text.status_color(match.status), bold=True)
        message = scenario_words(match.outcome.message)
        items += Heading(result_text.status_word(match.status), ink), Note(message)
    draw_items(panel, items)
    frame.paste(0, 1, board)
    frame.paste(WIDTH - PANEL + 1, 2, panel)
    return frame


def _difference(before: Canvas | None, after: Canvas) -> str:
    output = [] if before else ["\x1b[?25l\x1b[2J"]
    for y in range(after.height):
        if span := changed_span(before, after, y) if before else (0, after.width):
            output.append(f"\x1b[{y + 1};{span[0] + 1}H")
            for text, style, _control in row_segments(after, y, *span):
                output.append(
                    style.render(text, color_system=ColorSystem.TRUECOLOR) if style else text
                )
    return "".join(output)

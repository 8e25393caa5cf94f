"""The replay's part of the panel: buttons, a chart of progress, and the timeline under it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hub.core.i18n import _, scenario_words
from hub.ui.replay.playback import Playback
from hub.views import result_text, theme
from hub.views.canvas import Canvas
from hub.views.look import Ink, Look
from hub.views.panel import Chips, Heading, Item, Note, Ratchet, Stat, counts_of


@dataclass(frozen=True)
class ProgressChart:
    """Progress over the whole game. A click anywhere on it, or on the line below, goes there."""

    playback: Playback

    def draw(self, canvas: Canvas, y: int) -> int:
        playback, glyph = self.playback, canvas.look.glyph
        rows, last = 5 if canvas.height > 26 else 3, max(1, canvas.width - 1)
        positions = [playback.length * x // last for x in range(canvas.width)]
        values = list(map(playback.timeline.progress_at, positions))
        low, span = min(values), max(1, max(values) - min(values))
        knob = round(playback.position * last / max(1, playback.length))
        for x, (position, value) in enumerate(zip(positions, values, strict=True)):
            eighths = 1 + (value - low) * (8 * rows - 1) // span
            ink = Ink(theme.INFO) if x <= knob else theme.RULE
            for row in range(rows):
                level = max(0, min(8, eighths - 8 * (rows - 1 - row)))
                canvas.put(x, y + row, glyph(theme.BARS)[level], ink)
            canvas.on_click(x, y, 1, rows + 1, partial(playback.seek, position))
        canvas.put(0, y + rows, glyph(theme.GAUGE_FULL) * knob, theme.KEY)
        canvas.put(knob, y + rows, theme.KNOB, theme.KEY)
        canvas.put(knob + 1, y + rows, glyph(theme.GAUGE_EMPTY) * (last - knob), theme.RULE)
        return y + rows + 1


def replay_panel(playback: Playback, look: Look, ratchet: Ratchet) -> Iterator[Item]:
    match, painter = playback.match, playback.painter
    yield from painter.status(look)
    yield ratchet
    yield Heading(_("Replay"))
    yield ProgressChart(playback)
    yield _buttons(playback, look)
    yield Stat(_("Step"), f"{playback.step_number}/{playback.last_step}")
    yield Stat(_("Speed") if playback.playing else _("Paused"), playback.stepper.speed_text)
    if match.outcome:
        color = result_text.status_color(match.status)
        yield Heading(result_text.status_word(match.status), Ink(color, bold=True))
        yield Note(scenario_words(match.outcome.message), theme.TEXT)
    elif painter.thought:
        yield Heading(match.solver or "")
        yield from counts_of(painter.thought)
        yield from painter.legend(look)


def _buttons(playback: Playback, look: Look) -> Chips:
    back, forth = look.glyph(theme.BACKWARD), look.glyph(theme.FORWARD)
    heading = playback.direction if playback.playing else 0
    buttons: list[tuple[str, Callable[[], None], bool]] = [
        (f"|{back}", partial(playback.stop_at, 0), False),
        (f" {back} ", partial(playback.play, -1), heading < 0),
        (f" {look.glyph(theme.HALTED)} ", playback.pause, heading == 0),
        (f" {forth} ", partial(playback.play, 1), heading > 0),
        (f"{forth}|", partial(playback.stop_at, playback.length), False),
    ]
    chips = [[(face, theme.CHOSEN if is_on else theme.QUIET)] for face, _run, is_on in buttons]
    return Chips(chips, lambda index: buttons[index][1]())

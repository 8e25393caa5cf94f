"""The replay's part of the panel: buttons, a chart of progress, and the timeline under it."""

from collections.abc import Callable, Iterator
from functools import partial

from hub.core.i18n import _
from hub.ui.replay.chart import ChartMark, ProgressChart
from hub.ui.replay.playback import Playback
from hub.ui.replay.review import Review
from hub.views import result_text, theme
from hub.views.finding_marks import MARKS
from hub.views.look import Look
from hub.views.panel import Chips, Heading, Item, Ratchet, Stat, Urgent, counts_of

MOST_MARKS = 5
"""Of each kind. More would hide the timeline."""


def transport(playback: Playback, look: Look) -> Iterator[Item]:
    yield _buttons(playback, look)
    yield Stat(_("Step"), f"{playback.step_number}/{playback.last_step}")
    yield Stat(_("Speed") if playback.playing else _("Paused"), playback.stepper.speed_text)


def replay_panel(
    playback: Playback, review: Review | None, look: Look, ratchet: Ratchet
) -> Iterator[Item]:
    match, painter = playback.match, playback.painter
    yield from painter.status(look)
    yield ratchet
    player: list[Item] = [
        Heading(_("Replay")),
        ProgressChart(playback, [match.timeline.progress_at], _marks(review) if review else ()),
        *transport(playback, look),
        *(result_text.outcome_items(match.outcome) if match.outcome else ()),
    ]
    if review and review.on_view:
        yield Urgent(list(review.panel(look)), player)
        return
    yield from player
    if review and review.asked and not playback.playing:
        yield from review.panel(look)
    elif painter.thought and not match.outcome:
        yield Heading(match.solver or "")
        yield from counts_of(painter.thought)
        yield from painter.legend(look)


def _marks(review: Review) -> list[ChartMark]:
    marks = []
    for kind, mark in MARKS.items():
        findings = sorted(
            (one for one in review.findings if one.kind is kind), key=lambda f: f.cost
        )
        marks += [
            ChartMark(finding.position, (mark.glyph, mark.ink), partial(review.show, finding))
            for finding in findings[-MOST_MARKS:]
        ]
    return marks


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

"""Draws a game of Snake."""

from collections.abc import Callable, Iterator, Sequence

from hub.core.analysis import Finding
from hub.core.geometry import Point
from hub.core.i18n import N_, _, ngettext
from hub.core.solver import Thought
from hub.core.state import Move
from hub.games.snake.rules import SnakeState
from hub.games.snake.scenario import SnakeScenario
from hub.games.snake.solvers.thoughts import Plan
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.keys import Action, Key
from hub.views.look import Look
from hub.views.painter import Painter
from hub.views.panel import Gap, Gauge, Item, Stat
from hub.views.snake import blocks, lines, marks, overlay
from hub.views.snake import look as looks
from hub.views.snake.layout import Layout, fit

OVERLAY = Key("snake.overlay", "t", N_("thoughts"))
LINGER = 0.7
"""Seconds for which the last move stays in plain view, before the ending covers it."""


class SnakePainter(Painter[SnakeScenario, SnakeState]):
    milestone = N_("apple")
    explains_moves = True

    def __post_init__(self) -> None:
        self.layout: Layout | None = None
        self.caption: Callable[[], str] = lambda: ""
        """Words for the top of the frame."""
        self.hint: Sequence[Point] = ()
        """The next cells of a puzzle's solution."""
        self._linger_until: float | None = 0.0

    def paint(self, canvas: Canvas) -> None:
        state, points = self.state, self.state.board.points
        head = points[state.body[0]]
        self.layout = layout = fit(state.board, canvas, head, self.layout)
        route = self.hint or (self._route() if self._shows_thoughts and not self.marked else ())
        lines.draw_frame(canvas, layout, state.board)
        if canvas.look.pixels and canvas.width:
            blocks.draw(canvas, layout, state, route)
        else:
            lines.draw_board(canvas, layout, state)
        if layout.pitch > 1:
            lines.draw_route(canvas, layout, state, route)
        self._draw_marks(canvas, layout)
        if finding := self.marked:
            marks.draw_finding(canvas, layout, state, finding)
        self._linger(canvas.now)

    @property
    def gives_away_the_route(self) -> bool:
        """Apples drift apart as two bodies differ, and a ghost is only its pace."""
        return self.state.modes.puzzle

    def amount(self, count: int) -> str:
        return ngettext("{count:,} apple", "{count:,} apples", count).format(count=count)

    def finding_legend(self, finding: Finding, look: Look) -> Iterator[Item]:
        return marks.legend(finding)

    def status(self, look: Look) -> Iterator[Item]:
        state = self.state
        length, room = len(state.body), len(state.board.floor)
        yield Stat(_("Score"), state.score, theme.KEY)
        yield Stat(_("Length"), f"{length:,}/{room:,}")
        yield Gauge(length / room, looks.BODY)
        yield Stat(_("Steps"), state.steps, theme.QUIET)

    def legend(self, look: Look) -> Iterator[Item]:
        if scores := overlay.scores_now(self.state, self.thought):
            yield from overlay.explain_scores(scores)
        elif isinstance(self.thought, Plan) and not self.state.outcome:
            yield from overlay.explain_plan(self.thought, self._route(), look)
        yield Gap()

    def actions(self) -> Iterator[Action]:
        label = _("hide thoughts") if self._shows_thoughts else _("show thoughts")
        yield Action(OVERLAY, self._toggle_thoughts, label, in_footer=self.thought is not None)

    def seconds_for(self, step: Move | Thought) -> float:
        dealt = self.match.dealt
        return (
            1 / (dealt.speed + dealt.speed_gain(self.state.score)) if isinstance(step, Move) else 0
        )

    @property
    def _shows_thoughts(self) -> bool:
        return self.memory.get(OVERLAY.id) != "off"

    def _toggle_thoughts(self) -> None:
        self.memory[OVERLAY.id] = "off" if self._shows_thoughts else "on"

    def _route(self) -> Sequence[Point]:
        return overlay.route_ahead(self.match.timeline, self.thought)

    def _draw_marks(self, canvas: Canvas, layout: Layout) -> None:
        """Whatever is a character even among half blocks."""
        state = self.state
        for cell in state.poison:
            canvas.put(*layout.middle(state.board.points[cell]), looks.POISON_MARK, theme.FAILURE)
        for apple in state.view().apples:
            if layout.pitch == 2 or not canvas.look.pixels or not layout.shows(apple):
                canvas.put(*layout.middle(apple), looks.APPLE_MARK, looks.APPLE_INK)
        scores = overlay.scores_now(state, self.thought)
        if scores and self._shows_thoughts and not self.marked and layout.pitch > 1:
            overlay.draw_scores(canvas, layout, state, scores)
        if state.crash:
            canvas.put(*layout.middle(state.crash), looks.CRASH_MARK, looks.CRASH_INK)
        if caption := self.caption():
            canvas.center(max(0, layout.top - 1), f" {caption} ", theme.KEY)

    def _linger(self, now: float) -> None:
        if not self.state.outcome:
            self._linger_until = None
        elif self._linger_until is None:
            self._linger_until = now + LINGER
        self.animating = self._linger_until is not None and now < self._linger_until


PAINTER = SnakePainter

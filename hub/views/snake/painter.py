"""Draws a game of Snake."""

from collections.abc import Callable, Iterator, Sequence
from string import ascii_uppercase

from hub.core.analysis import Finding
from hub.core.geometry import Point
from hub.core.i18n import N_, _
from hub.core.solver import Thought
from hub.core.state import Move
from hub.games.snake.board import SnakeBoard
from hub.games.snake.par import APPLES
from hub.games.snake.rules import SnakeState
from hub.games.snake.scenario import SnakeScenario
from hub.games.snake.solvers.thoughts import Plan
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.keys import Action, Key
from hub.views.look import Look, Paint
from hub.views.panel import Gap, Gauge, Item, Stat
from hub.views.snake import look as looks
from hub.views.snake import marks, overlay
from hub.views.snake.board_painter import LINGER, BoardPainter
from hub.views.snake.layout import Layout
from hub.views.snake.picture import BoardPicture, put_over
from hub.views.snake.shading import body_colors

OVERLAY = Key("snake.overlay", "t", N_("thoughts"))
BLINK = LINGER / 4
MEAL_STEPS = 3
"""A meal shows for this many steps, so it needs no frames of its own."""


class SnakePainter(BoardPainter[SnakeScenario, SnakeState]):
    milestone = N_("apple")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_steered: Callable[[], bool] = lambda: False
        """Whether a person is steering against the clock, and has no eye for a count of steps."""
        self.best: int | None = None
        """The player's best score on this level."""

    @property
    def board(self) -> SnakeBoard:
        return self.state.board

    @property
    def head(self) -> Point:
        return self.board.points[self.state.body[0]]

    def paint(self, canvas: Canvas) -> None:
        state, board = self.state, self.state.board
        layout, picture = self._begin(canvas)
        route = self.hint or (self._route() if self._shows_thoughts and not self.marked else ())
        picture.blocks(map(board.points.__getitem__, state.bricks), looks.BRICK)
        if layout.pitch == 1:
            picture.blocks(route, canvas.look.blend(theme.BACKGROUND, looks.ROUTE, 0.6))
        self._add_fruit(picture)
        self._add_snake(picture, canvas, layout)
        self._show(canvas, layout, picture)
        self._draw_route(canvas, picture, [self.head, *route])
        self._draw_marks(canvas, layout, picture)
        if finding := self.marked:
            marks.draw_finding(canvas, layout, state, finding)

    @property
    def gives_away_the_route(self) -> bool:
        """Apples drift apart as two bodies differ, and a ghost is only its pace."""
        return self.state.modes.puzzle

    def amount(self, count: int) -> str:
        return APPLES.text(count)

    def finding_legend(self, finding: Finding, look: Look) -> Iterator[Item]:
        return marks.legend(finding)

    def status(self, look: Look) -> Iterator[Item]:
        state = self.state
        length, room = len(state.body), len(state.board.floor)
        goal = state.modes.goal
        if state.modes.puzzle:
            meals = state.score + len(state.apples) - len(state.view().pairs)
            goal = min(goal or meals, meals)
        yield Stat(_("Score"), f"{state.score:,}/{goal:,}" if goal else state.score, theme.KEY)
        if self.best is not None and not state.modes.puzzle:
            is_beaten = state.score > self.best
            yield Stat(
                _("Best"), max(self.best, state.score), theme.SUCCESS if is_beaten else theme.STRONG
            )
        yield Stat(_("Length"), f"{length:,}/{room:,}")
        yield Gauge(state.score / goal if goal else length / room, looks.BODY)
        if not self.is_steered():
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

    @property
    def _meal(self) -> Point | None:
        """Where the snake ate, if that was a moment ago."""
        timeline, state = self.match.timeline, self.state
        for age in range(
            0 if state.outcome else min(MEAL_STEPS, timeline.position, len(state.body))
        ):
            if timeline.progress_at(timeline.position - age - 1) < state.progress:
                return state.board.points[state.body[age]]
        return None

    def _add_fruit(self, picture: BoardPicture) -> None:
        state, points = self.state, self.state.board.points
        for cell in state.poison:
            picture.fruit(points[cell], looks.POISON)
        for apple, partner in state.apples.items():
            if apple == partner:
                picture.fruit(points[apple], looks.APPLE)
            else:  # A pair keeps its letter while others come and go.
                pair = (len(state.fallen) - 1 - state.fallen[::-1].index(apple)) // 2
                picture.fruit(points[apple], looks.PORTALS[pair % 3], ascii_uppercase[pair % 26])

    def _add_snake(self, picture: BoardPicture, canvas: Canvas, layout: Layout) -> None:
        state = self.state
        body = [state.board.points[cell] for cell in state.body]
        colors: Sequence[Paint] = body_colors(canvas.look, len(body), state.steps, layout.pitch)
        head = looks.CRASH if state.crash else looks.FED if self._meal else looks.HEAD
        if layout.pitch == 1 and head is looks.HEAD:  # It has no eyes, so it must stand out.
            head = theme.FOREGROUND
        if (
            state.crash
            and self.animating
            and ((self._linger_until or 0) - canvas.now) / BLINK % 2 > 1
        ):
            picture.frame, colors = looks.CRASH, [theme.FOREGROUND] * len(body)
        picture.snake(body, state.heading, head, colors, looks.DEAD_FACE if state.crash else "")

    def _draw_marks(self, canvas: Canvas, layout: Layout, picture: BoardPicture) -> None:
        """The characters that stand over the picture."""
        state = self.state
        if self.marks_meals and (meal := self._meal) and layout.pitch > 1 and not self.marked:
            x, y = layout.middle(meal)
            spots = ((x, y - 1 - layout.pitch // 4), (x + layout.pitch, y), (x - layout.pitch, y))
            if spot := next(
                (at for at in spots if layout.holds(*at) and picture.is_bare(*at)), None
            ):
                put_over(canvas, *spot, "+1", theme.KEY)
        scores = overlay.scores_now(state, self.thought)
        if scores and self._shows_thoughts and not self.marked and layout.pitch > 1:
            overlay.draw_scores(canvas, layout, state, scores)
        if state.crash:
            canvas.put(*layout.middle(state.crash), looks.CRASH_MARK, looks.CRASH_INK)
        self._draw_caption(canvas, self.caption())


PAINTER = SnakePainter

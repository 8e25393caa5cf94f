"""Why the autopilot makes its next move, worked out for the position on view."""

from collections.abc import Iterator, Sequence

from hub.core.geometry import Point
from hub.core.i18n import _, ngettext
from hub.core.solver import Thought
from hub.core.timeline import Timeline
from hub.games.snake.rules import SnakeState
from hub.games.snake.solvers import classic
from hub.games.snake.solvers.thoughts import Aim, Plan, Scores
from hub.views import theme
from hub.views.canvas import Canvas, Span
from hub.views.look import Look
from hub.views.panel import Chips, Item, Note, Paragraph, Stat
from hub.views.snake import look as looks
from hub.views.snake.layout import Layout
from hub.views.snake.picture import put_over

LONGEST_ROUTE = 600
"""More of a route than this is not drawn."""


def route_ahead(timeline: Timeline[SnakeState], thought: Thought | None) -> Sequence[Point]:
    """The rest of the plan. A replay knows better: the way really taken to the next apple."""
    state = timeline.state
    if not isinstance(thought, Plan) or state.outcome:
        return ()
    if timeline.position == len(timeline.moves):
        walked = state.steps - thought.step
        return thought.route[walked : walked + LONGEST_ROUTE] if walked >= 0 else ()
    route = [state.board.points[state.body[0]]]
    end = min(timeline.next_milestone(), timeline.position + LONGEST_ROUTE)
    for move in timeline.moves[timeline.position : end]:
        route.append(state.board.ahead(route[-1], move))
    return list(filter(state.board.is_floor, route[1:]))


def scores_now(state: SnakeState, thought: Thought | None) -> Scores | None:
    """A move follows its thought at once, so the scores for the next move are made here."""
    if not isinstance(thought, Scores) or state.outcome:
        return None
    return thought if thought.step == state.steps else classic.think(state.view())


def draw_scores(canvas: Canvas, layout: Layout, state: SnakeState, scores: Scores) -> None:
    view = state.view()
    for move, score in scores.scores.items():
        point = view.ahead(move)
        if view.is_free(point) and point != view.apple and layout.shows(point):
            ink = theme.CHOSEN if move == scores.choice else looks.SCORE_INK
            put_over(canvas, *layout.middle(point), str(score), ink)


def explain_scores(scores: Scores) -> Iterator[Item]:
    chips: list[list[Span]] = []
    for move, score in scores.scores.items():
        ink = theme.CHOSEN if move == scores.choice else looks.SCORE_INK
        chips.append([(looks.ARROWS[move], ink), (f" {score}", ink)])
    yield Chips(chips, gap=2)
    yield Note(_("Clear way to apple") if scores.clear else _("Best score wins"), theme.NOTICE)


def explain_plan(plan: Plan, route: Sequence[Point], look: Look) -> Iterator[Item]:
    line = look.glyph(looks.ROUTE_LINE)[0] * 2
    # Planning afresh in the middle of a recorded route may find another, with other figures.
    on_view = list(plan.route[len(plan.route) - len(route) :]) == list(route)
    is_stand_in = plan.aim is Aim.TOUR and not on_view and len(route) < LONGEST_ROUTE
    label = _("Route taken") if is_stand_in else _(plan.aim.value)
    yield Note(f"{line} {label}", looks.ROUTE_INK)
    if plan.doubt:
        yield Paragraph(_(plan.doubt))
    if plan.compared and (on_view or len(route) == LONGEST_ROUTE):
        steps = len(plan.route)
        yield Stat(_("Route"), ngettext("{0} step", "{0} steps", steps).format(steps))
        yield Stat(_("Best of"), plan.compared)
        yield Stat(_("Next apple"), f"~{plan.outlook:.0f}")

"""What the analysis found, drawn over the board: a pocket, and the route that was open."""

from collections.abc import Iterator

from hub.core.analysis import Finding, FindingKind
from hub.core.i18n import _
from hub.games.snake.rules import SnakeState
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.look import Glyph, Ink
from hub.views.panel import Chips, Item
from hub.views.snake.layout import Layout
from hub.views.snake.look import ARROWS
from hub.views.snake.picture import put_over

POCKET = Glyph("×", "x")
_POCKET_INK, _ROUTE_INK = Ink(theme.BAD, bold=True), Ink(theme.INFO, bold=True)
_FIRST_STEP_INK = Ink(theme.BACKGROUND, theme.INFO, bold=True, standout=True)


def draw_finding(canvas: Canvas, layout: Layout, state: SnakeState, finding: Finding) -> None:
    """The first cell of the route points away from the head, and the others on to the next."""
    board, route = state.board, finding.better
    marks = dict.fromkeys(finding.cells, (POCKET, _POCKET_INK))
    for step in reversed(range(1, len(route))):
        start = step if 1 < step < len(route) - 1 else step - 1
        arrow = ARROWS[board.move(route[start], route[start + 1])]
        marks[route[step]] = arrow, _FIRST_STEP_INK if step == 1 else _ROUTE_INK
    for cell, (glyph, ink) in marks.items():
        is_bare = state.free[cell] and cell not in state.apples
        if (is_bare or ink is _FIRST_STEP_INK) and layout.shows(board.points[cell]):
            put_over(canvas, *layout.middle(board.points[cell]), glyph, ink)


def legend(finding: Finding) -> Iterator[Item]:
    route = _("escape") if finding.kind is FindingKind.BLUNDER else _("route")
    marks = (
        (finding.cells, (POCKET, _POCKET_INK), _("pocket")),
        (finding.better, (ARROWS["R"], _ROUTE_INK), route),
    )
    yield Chips([[mark, (f" {word}", theme.QUIET)] for cells, mark, word in marks if cells], gap=2)

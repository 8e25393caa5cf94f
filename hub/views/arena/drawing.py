"""The board with its snakes, two columns to a cell."""

from collections.abc import Collection

from hub.core.geometry import Point
from hub.games.arena.rules import ArenaState
from hub.views import theme
from hub.views.arena import look as looks
from hub.views.canvas import Canvas
from hub.views.look import Ink


def draw_arena(canvas: Canvas, state: ArenaState, territory: Collection[Point]) -> int:
    """Returns the row of the frame's top."""
    board, own = state.board, state.scenario.seat
    left = max(1, canvas.width // 2 - board.width)
    top = max(1, (canvas.height - board.height) // 2)
    canvas.box(left - 1, top - 1, 2 * board.width + 2, board.height + 2)
    groups = (territory, ". "), (board.walls, "##"), (state.food, "()")
    for cells, text in groups:
        for x, y in cells:
            canvas.put(left + 2 * x, top + y, text, theme.QUIET)
    for seat, snake in state.living.items():
        ink = Ink(theme.BACKGROUND, looks.color(seat, own), standout=True)
        for at, (x, y) in reversed(list(enumerate(snake.body))):
            canvas.put(left + 2 * x, top + y, "  " if at else looks.mark(seat, own) * 2, ink)
    return top - 1

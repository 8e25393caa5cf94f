"""Painting a snake's board."""

from collections.abc import Sequence
from typing import Any

from hub.core import limits
from hub.core.brushes import EMPTY, Brush, BrushSet, Values
from hub.core.i18n import _
from hub.games.snake.scenario import APPLE, START, WALL, SnakeScenario


class SnakeBrushSet(BrushSet):
    largest = limits.SNAKE_SIZE
    replaces = ("width", "height")

    def brushes(self, values: Values, drawn: Sequence[str]) -> list[Brush]:
        return [
            Brush(WALL, _("wall"), "wall"),
            Brush(EMPTY, _("floor"), "empty"),
            Brush(START, _("start"), "start"),
            Brush(APPLE, _("apple"), "goal"),
        ]

    def first(self, values: Values, seed: int) -> dict[str, Any]:
        scenario = SnakeScenario.read(values)
        board = scenario.board
        rows = [[EMPTY] * board.width for _y in range(board.height)]
        x, y = board.points[scenario.head]
        rows[y][x] = START[0]
        return {"grid": "\n".join(map("".join, rows))}


BRUSHES = SnakeBrushSet()

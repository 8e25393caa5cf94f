"""The arena as its painter draws it, with a bot's territory and scores in the cells."""

from hub.core.geometry import Point
from hub.core.i18n import _
from hub.core.remarks import Where
from hub.views.arena.painter import ArenaPainter
from hub.views.canvas import Canvas
from hub.views.explain.look import ROLES
from hub.views.snake.explain import SnakeExplainBoard

_OWNERS = "reached first", "the rivals'"


class ArenaExplainBoard(SnakeExplainBoard):
    painter: ArenaPainter

    def draw(self, canvas: Canvas, pointer: Where | None) -> None:
        roles = {point: self.explanation.role(point) for point in self.painter.state.scenario.floor}
        self.painter.territory = {at: ROLES[role] for at, role in roles.items() if role in _OWNERS}
        super().draw(canvas, pointer)

    def _draw_fact(self, canvas: Canvas, point: Point) -> None:
        if point not in self.painter.territory:  # That lies under the snakes and the food.
            super()._draw_fact(canvas, point)

    def about(self, place: Where) -> str:
        state = self.painter.state
        for snake in state.living.values():
            if place in snake.body:
                return snake.label
        return _("food") if place in state.food else _("wall") if place in state.board.walls else ""


BOARD = ArenaExplainBoard

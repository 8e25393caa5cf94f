"""The arena as its painter draws it, with a bot's territory and scores in the cells."""

from hub.core.i18n import _
from hub.core.remarks import Where
from hub.views.snake.explain import SnakeExplainBoard


class ArenaExplainBoard(SnakeExplainBoard):
    def about(self, place: Where) -> str:
        state = self.painter.state
        for snake in state.living.values():
            if place in snake.body:
                return str(snake.label)
        return _("food") if place in state.food else _("wall") if place in state.board.walls else ""


BOARD = ArenaExplainBoard

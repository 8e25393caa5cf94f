"""The editor's brushes for a maze."""

from collections.abc import Sequence
from typing import Any

from hub.core import limits
from hub.core.brushes import EMPTY, Brush, BrushSet, Values
from hub.core.i18n import _
from hub.games.maze.game import GAME
from hub.games.maze.scenario import MazeScenario

_ROOM = ["#" * 15, "#S............#", *["#.............#"] * 7, "#............E#", "#" * 15]


class MazeBrushSet(BrushSet):
    largest = limits.MAZE_SIZE
    replaces = ("generate",)

    def brushes(self, values: Values, drawn: Sequence[str]) -> list[Brush]:
        return [
            Brush("#森", _("wall"), "wall"),
            Brush(EMPTY + "1", _("floor"), "empty"),
            Brush("Ss起", _("start"), "start"),
            Brush("Ee终終", _("exit"), "goal"),
            *(Brush(cost, _("cost {cost}").format(cost=cost)) for cost in "23456789"),
        ]

    def first(self, values: Values, seed: int) -> dict[str, Any]:
        if "generate" not in values:
            return {"grid": "\n".join(_ROOM)}
        return {"grid": GAME.deal(MazeScenario.read(values), seed).grid}


BRUSHES = MazeBrushSet()

"""Painting an arena."""

from collections.abc import Sequence
from typing import Any

from hub.core import limits
from hub.core.brushes import EMPTY, Brush, BrushSet, Values
from hub.core.i18n import _
from hub.games.arena.scenario import START, WALL, ArenaScenario


class ArenaBrushSet(BrushSet):
    largest = limits.ARENA_SIZE
    replaces = ("width", "height")

    def brushes(self, values: Values, drawn: Sequence[str]) -> list[Brush]:
        walls, floor = Brush(WALL, _("wall"), "wall"), Brush(EMPTY, _("floor"), "empty")
        return [walls, floor, Brush(START, _("start"))]

    def first(self, values: Values, seed: int) -> dict[str, Any]:
        board = ArenaScenario.read(values).board
        return {"grid": "\n".join([EMPTY * board.width] * board.height)}


BRUSHES = ArenaBrushSet()

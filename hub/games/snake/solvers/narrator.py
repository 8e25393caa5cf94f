"""Turns an autopilot's steps, which are in cell numbers, into remarks for the Explain view."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hub.core.i18n import N_
from hub.core.remarks import DIRECTIONS, Fact, Listing, Remark, Say, Where
from hub.core.state import Move
from hub.games.snake.solvers.pseudocode import CHOICES, Saying, Script
from hub.games.snake.solvers.thoughts import Aim
from hub.games.snake.view import SnakeView

LONGEST_ROUTE = 200
"""Each remark keeps its own route, so only so much of one is drawn."""
_MOVE = N_("It goes {way} to {at}. Steps left on this route: {left}.")


class SnakeNarrator:
    def __init__(self, view: SnakeView, say: Say, script: Script) -> None:
        self._view, self._say, self._script = view, say, script
        self._moves = {
            saying: replace(kind, does="move", says=_MOVE, event="")
            for saying, kind in script.items()
        }
        self.listings: Sequence[Listing] = ()
        """Shown with every remark until the present route has been walked."""

    @classmethod
    def of(cls, view: SnakeView, say: Say | None, script: Script) -> "SnakeNarrator | None":
        return cls(view, say, script) if say else None

    def tell(
        self,
        saying: Saying,
        route: Sequence[int] = (),
        facts: Mapping[int, Fact] | None = None,
        **values: Any,
    ) -> None:
        """A step about the end of a route. Any `facts` replace all earlier ones."""
        points = self._view.board.points
        known: dict[Where, Fact] = {points[cell]: fact for cell, fact in (facts or {}).items()}
        at = points[route[-1]] if route else self._view.head
        remark = Remark(self._script[saying], at, {"steps": len(route), **values}, known)
        self._finish(remark._replace(forgets=facts is not None), route)

    def choose(self, aim: Aim, route: Sequence[int]) -> None:
        self.tell(CHOICES[aim], route)

    def walk(self, aim: Aim, move: Move, route: Sequence[int], walked: int) -> None:
        """Said before the move."""
        values = {"way": DIRECTIONS[move], "left": len(route) - walked - 1}
        remark = Remark(self._moves[CHOICES[aim]], self._view.ahead(move), values)
        self._finish(remark, route[walked : walked + LONGEST_ROUTE])
        if not values["left"]:
            self.listings = ()

    def _finish(self, remark: Remark, route: Sequence[int]) -> None:
        view = self._view
        line = [view.board.points[cell] for cell in route[:LONGEST_ROUTE]]
        counts = {N_("Steps"): view.steps, N_("Apples"): view.score}
        self._say(remark._replace(listings=self.listings, counts=counts, route=line))

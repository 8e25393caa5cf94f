"""Choosing a route to the apple: few steps now, and few to wherever the next one falls."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from hub.core.solver import Work
from hub.games.snake.solvers.lanes.beam_search import tidy_routes
from hub.games.snake.solvers.lanes.bitsets import LaneBitsets
from hub.games.snake.solvers.lanes.forecast import Forecast, forecast

WINDOW = 12
"""Meals up to this many steps later than the earliest are compared with it."""


@dataclass
class RouteChoice:
    route: Sequence[int] = ()
    compared: int = 0
    outlook: float = 0

    @property
    def total(self) -> float:
        return len(self.route) + self.outlook if self.route else inf


def plan(gates: LaneBitsets, body: list[int], apple: int) -> Work[RouteChoice]:
    """The best route found after which the lanes hold the snake, which must be on them now."""
    return (yield from _Planner((yield from forecast(gates, body)), apple).choose())


class _Planner:
    def __init__(self, future: Forecast, apple: int) -> None:
        self.future, self.apple = future, apple
        self.gates, self.body = future.gates, future.body
        self.free_from = {cell: step for step, cell in enumerate(self.body, 2)}
        self.best = RouteChoice()
        self._passable: dict[int, int] = {}

    def choose(self) -> Work[RouteChoice]:
        meal = yield from self._earliest_meal()
        last, misses = len(self.gates.lanes), 0
        while meal <= last:
            for route in (yield from self._routes(meal)):
                yield from self._weigh(route)
            if self.best.route:
                last, misses = min(last, meal + WINDOW), 0
            else:
                misses += 1
            meal += self.gates.period * (1 + misses // 4)  # Hurry through a stretch without routes.
            yield None
        return self.best

    def _earliest_meal(self) -> Work[int]:
        """A later meal only opens gates, so strides that double and then halve will find it."""
        gates, head, period = self.gates, self.body[-1], self.gates.period
        board = gates.lanes.board
        distance = board.distance(board.points[head], board.points[self.apple])
        meal = max(distance, self.free_from.get(self.apple, 1))
        meal += (gates.depth[self.apple] - gates.depth[head] - meal) % period
        too_soon, stride = meal - period, period
        while meal < len(gates.lanes) and not (yield from self._usable(meal)):
            too_soon, meal, stride = meal, meal + stride, 2 * stride
        while meal - too_soon > period:
            middle = meal - (meal - too_soon) // period // 2 * period
            if (yield from self._usable(middle)):
                meal = middle
            else:
                too_soon = middle
        return meal

    def _usable(self, meal: int) -> Work[int]:
        if meal not in self._passable:
            self._passable[meal] = yield from self.future.passable(self.apple, meal)
        return self._passable[meal]

    def _routes(self, meal: int) -> Work[list[list[int]]]:
        future, apple = self.future, self.apple
        corridor = yield from future.corridor(apple, meal, (yield from self._usable(meal)))
        return (yield from tidy_routes(future, apple, corridor, self.free_from))

    def _weigh(self, route: list[int]) -> Work[None]:
        grown = [*self.body, *route][len(route) - 1 :]
        future = yield from forecast(self.gates, grown)
        rival = RouteChoice(route, self.best.compared, future.outlook(self.best.total - len(route)))
        # The gates only steer the search, so a route may still fence cells off.
        if rival.total < self.best.total and self.gates.lanes.reaches_all(grown):
            self.best = rival
        self.best.compared += 1
        yield None

"""Choosing a route to the apple: few steps now, and few to wherever the next one falls."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from hub.core.solver import Work
from hub.games.snake.solvers.lanes.beam_search import candidate_routes
from hub.games.snake.solvers.lanes.bitsets import LaneBitsets
from hub.games.snake.solvers.lanes.forecast import Forecast, make_forecast
from hub.games.snake.solvers.pseudocode import BETTER, FENCES, WORSE, Saying

WINDOW = 12
"""Meals up to this many steps later than the earliest are compared with it."""


class Candidate(NamedTuple):
    route: Sequence[int]
    outlook: float
    verdict: Saying


@dataclass
class RouteChoice:
    route: Sequence[int] = ()
    outlook: float = 0
    compared: Sequence[Candidate] = ()

    @property
    def total(self) -> float:
        return len(self.route) + self.outlook if self.route else inf


def plan(bitsets: LaneBitsets, body: list[int], apple: int) -> Work[RouteChoice]:
    """The best route found after which the lanes hold the snake, which must be on them now."""
    return (yield from _Planner((yield from make_forecast(bitsets, body)), apple).choose())


class _Planner:
    def __init__(self, forecast: Forecast, apple: int) -> None:
        self.forecast, self.apple = forecast, apple
        self.bitsets, self.body = forecast.bitsets, forecast.body
        self.free_from = {cell: step for step, cell in enumerate(self.body, 2)}
        self.best = RouteChoice()
        self._compared: list[Candidate] = []
        self._passable: dict[int, int] = {}

    def choose(self) -> Work[RouteChoice]:
        meal = yield from self._earliest_meal()
        last, misses = len(self.bitsets.lanes), 0
        while meal <= last:
            for route in (yield from self._routes(meal)):
                yield from self._compare(route)
            if self.best.route:
                last, misses = min(last, meal + WINDOW), 0
            else:
                misses += 1
            meal += self.bitsets.period * (1 + misses // 4)  # Faster while none is found.
            yield None
        self.best.compared = self._compared
        return self.best

    def _earliest_meal(self) -> Work[int]:
        """A later meal only opens gates, so strides that double and then halve will find it."""
        bitsets, head, period = self.bitsets, self.body[-1], self.bitsets.period
        board = bitsets.lanes.board
        distance = board.distance(board.points[head], board.points[self.apple])
        meal = max(distance, self.free_from.get(self.apple, 1))
        meal += (bitsets.depth[self.apple] - bitsets.depth[head] - meal) % period
        too_soon, stride = meal - period, period
        while meal < len(bitsets.lanes) and not (yield from self._usable(meal)):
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
            self._passable[meal] = yield from self.forecast.passable(self.apple, meal)
        return self._passable[meal]

    def _routes(self, meal: int) -> Work[list[list[int]]]:
        forecast, apple = self.forecast, self.apple
        corridor = yield from forecast.corridor(apple, meal, (yield from self._usable(meal)))
        return (yield from candidate_routes(forecast, apple, corridor, self.free_from))

    def _compare(self, route: list[int]) -> Work[None]:
        grown = [*self.body, *route][len(route) - 1 :]
        forecast = yield from make_forecast(self.bitsets, grown)
        outlook = forecast.outlook(self.best.total - len(route))
        if len(route) + outlook >= self.best.total:
            verdict = WORSE
        # The gates only steer the search, so a route may still fence cells off.
        elif not self.bitsets.lanes.reaches_all(grown):
            verdict = FENCES
        else:
            verdict, self.best = BETTER, RouteChoice(route, outlook)
        self._compared.append(Candidate(route, outlook, verdict))
        yield None

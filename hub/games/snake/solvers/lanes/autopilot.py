"""The best autopilot: it keeps to the lanes, and plans each meal with the next in mind."""

import random
from collections.abc import Generator

from hub.core.solver import Solving, Step, Work
from hub.games.snake.solvers.lanes import fast_planner, planner
from hub.games.snake.solvers.lanes.bitsets import LaneBitsets
from hub.games.snake.solvers.lanes.lanes import Lanes
from hub.games.snake.solvers.lanes.rescue import Rescue
from hub.games.snake.solvers.position import Position
from hub.games.snake.solvers.stall_limit import StallLimit
from hub.games.snake.solvers.thoughts import Aim
from hub.games.snake.view import SnakeView

LARGE = 1300
"""On a board of more cells, comparing routes would keep the game waiting."""


def solve(view: SnakeView, chance: random.Random) -> Solving:
    stall = StallLimit(view)
    rescue = Rescue(view, stall, chance)
    pilots = [Pilot(lanes) for lanes in rescue.directions]
    while not stall.is_reached():
        position = Position.of(view)
        for pilot in pilots if rescue.lanes_can_reach(position) else ():
            if (yield from pilot.eat(position)):
                break
        else:
            yield from rescue.approach(position)
    return stall.outcome()


class Pilot:
    """Drives on the lanes in one direction."""

    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._bitsets: LaneBitsets | None = None
        self._safe_at: int | None = None
        """The step of its last meal, when the lanes were known to hold the snake."""

    def eat(self, position: Position) -> Generator[Step, None, bool]:
        """Go to the apple so that the lanes hold the snake there. False if it sees no such way.

        Between meals a body may fence cells off for a while. So a game that is taken up on the way
        to an apple gets a plan too, though there may be no tour to fall back on.
        """
        lanes = self._lanes
        if position.steps != self._safe_at and not lanes.carries(position.body):
            return False
        body, apple = lanes.places(position.body), lanes.place(position.apple)
        choice, aim = (yield from self._choose(body, apple)), Aim.BEST
        if not lanes.admits(body, choice.route):
            if not lanes.reaches_all(body):
                return False
            tour = lanes.tour_from(body) + body
            choice, aim = planner.RouteChoice(tour[: tour.index(apple) + 1]), Aim.TOUR
        route = [*choice.route[:-1], position.apple]
        yield from position.follow(route, aim, choice.compared, choice.outlook)
        self._safe_at = position.steps + len(route)
        return True

    def _choose(self, body: list[int], apple: int) -> Work[planner.RouteChoice]:
        if len(body) == len(self._lanes):
            return planner.RouteChoice()
        if self._lanes.board.size > LARGE:
            return planner.RouteChoice((yield from fast_planner.plan(self._lanes, body, apple)))
        if self._bitsets is None:
            self._bitsets = LaneBitsets(self._lanes)
            yield from self._bitsets.build()
        return (yield from planner.plan(self._bitsets, body, apple))

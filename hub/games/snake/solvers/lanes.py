"""The best autopilot: it keeps to the lanes, and plans each meal with the next in mind."""

import random

from hub.core.solver import Solving, Work
from hub.games.snake.lanes import Lanes
from hub.games.snake.rules import SnakeView
from hub.games.snake.solvers import hasty, planner
from hub.games.snake.solvers.gates import Gates
from hub.games.snake.solvers.joining import OnRamp
from hub.games.snake.solvers.patience import Patience
from hub.games.snake.solvers.position import Driving, Position
from hub.games.snake.solvers.thoughts import Aim

LARGE = 1300
"""On a board of more cells, comparing routes would keep the game waiting."""


def solve(view: SnakeView, chance: random.Random) -> Solving:
    patience = Patience(view)
    ramp = OnRamp(view, patience, chance)
    pilots = {lanes: Pilot(lanes) for lanes in ramp.directions}
    lanes: Lanes | None = None
    while not patience.is_spent():
        position = Position.of(view)
        lanes = (lanes or ramp.holding(position)) if ramp.can_serve(position) else None
        yield from pilots[lanes].eat(position) if lanes else ramp.approach(position)
    return patience.verdict()


class Pilot:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._gates: Gates | None = None

    def eat(self, position: Position) -> Driving:
        """The lanes must hold the snake. Whichever way is taken, they hold it afterwards too."""
        lanes = self._lanes
        body, apple = lanes.places(position.body), lanes.place(position.apple)
        choice = yield from self._choose(body, apple)
        if choice.route:
            route = [*choice.route[:-1], position.apple]
            yield from position.follow(route, Aim.BEST, choice.compared, choice.outlook)
        else:
            tour = lanes.way_on(body) + body
            yield from position.follow([*tour[: tour.index(apple)], position.apple], Aim.TOUR)

    def _choose(self, body: list[int], apple: int) -> Work[planner.Choice]:
        if len(body) == len(self._lanes):
            return planner.Choice()
        if self._lanes.board.size > LARGE:
            return planner.Choice((yield from hasty.plan(self._lanes, body, apple)))
        if self._gates is None:
            self._gates = Gates(self._lanes)
            yield from self._gates.build()
        return (yield from planner.plan(self._gates, body, apple))

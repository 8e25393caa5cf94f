"""The best autopilot: it keeps to the lanes, and plans each meal with the next in mind."""

import random

from hub.core.solver import Solving
from hub.games.snake.lanes import Lanes
from hub.games.snake.rules import SnakeView
from hub.games.snake.solvers.gates import Gates
from hub.games.snake.solvers.joining import OnRamp
from hub.games.snake.solvers.patience import Patience
from hub.games.snake.solvers.planner import plan
from hub.games.snake.solvers.position import Driving, Position
from hub.games.snake.solvers.thoughts import Aim


def solve(view: SnakeView, chance: random.Random) -> Solving:
    patience = Patience(view)
    ramp = OnRamp(view, patience, chance)
    lanes: Lanes | None = None
    while not patience.is_spent():
        position = Position.of(view)
        lanes = (lanes or ramp.holding(position)) if ramp.can_serve(position) else None
        if lanes:
            yield from _eat((yield from ramp.gates(lanes)), position)
        else:
            yield from ramp.approach(position)
    return patience.verdict()


def _eat(gates: Gates, position: Position) -> Driving:
    """Whichever way is taken, the lanes still hold the snake afterwards."""
    lanes = gates.lanes
    body, apple = lanes.places(position.body), lanes.place(position.apple)
    if len(body) < len(lanes):
        choice = yield from plan(gates, body, apple)
        if choice.route:
            route = [*choice.route[:-1], position.apple]
            yield from position.follow(route, Aim.BEST, choice.compared, choice.outlook)
            return
    tour = lanes.way_on(body) + body
    yield from position.follow([*tour[: tour.index(apple)], position.apple], Aim.TOUR)

"""Getting onto the lanes from wherever a person has left the snake."""

import random
from collections.abc import Iterable

from hub.core.solver import Work
from hub.games.snake.solvers import tail_chaser
from hub.games.snake.solvers.lanes.lanes import Lanes
from hub.games.snake.solvers.lanes.layout import lanes_of
from hub.games.snake.solvers.lanes.safe_steps import SafeSteps
from hub.games.snake.solvers.position import Driving, Position
from hub.games.snake.solvers.stall_limit import StallLimit
from hub.games.snake.solvers.thoughts import Aim
from hub.games.snake.view import SnakeView

SPARE_TRIES = 2000
"""A search for a way onto the lanes may try this many cells more than twice the snake's length."""


class Rescue:
    """The lanes of one board in both directions, and what to do while the snake is off them."""

    def __init__(self, view: SnakeView, stall: StallLimit, chance: random.Random) -> None:
        self._view, self._patience, self._chance = view, stall, chance
        forwards = lanes_of(Position.of(view).board)
        self.directions = (forwards, forwards.backwards)

    def lanes_can_reach(self, position: Position) -> bool:
        """Whether the lanes lead to this apple, and have room for the snake that has eaten it."""
        lanes, length = self.directions[0], len(position.body)
        if lanes.place(position.apple) not in lanes.along:
            return False
        is_last = length + 1 == len(position.board.floor)
        return length < len(lanes) or (length == len(lanes) and is_last and not position.solid_tail)

    def approach(self, position: Position) -> Driving:
        """Move onto the lanes if they are of use and a way is found; else play on without them."""
        for lanes in self.directions if self.lanes_can_reach(position) else ():
            if route := (yield from _route_onto(lanes, position)):
                yield from position.follow(route, Aim.JOIN)
                return
        yield from tail_chaser.advance(self._view, self._patience, self._chance)


def _route_onto(lanes: Lanes, position: Position) -> Work[list[int]]:
    """A route as long as the snake that the lanes hold, by depth-first search.

    It shuns the apple: nothing then falls in its way, so it is sure to be walked to its end.
    """
    board, length = position.board, len(position.body)
    free_from, target = position.free_from(), board.points[position.apple]

    def nearest_last(cells: Iterable[int]) -> list[int]:
        return sorted(set(cells), key=lambda cell: -board.distance(board.points[cell], target))

    safe = SafeSteps(lanes, [])
    route = safe.track
    stack = [nearest_last(to for to in board.exits[position.head].values() if to in lanes.along)]
    for tries in range(2 * length + SPARE_TRIES):
        if tries % 200 == 0:
            yield None
        if not stack[-1] or len(route) == length:
            if not route:
                break
            stack.pop()
            safe.retreat()
            continue
        to = stack[-1].pop()
        if to == position.apple or free_from.get(to, 0) > len(route) + 1:
            continue
        if route and not safe.allows(route[-1], to):
            continue
        safe.advance(to)
        stack.append(nearest_last((lanes.along[to], lanes.across[to])))
        if len(route) == length:
            if lanes.holds(route):
                return route
            yield None
    return []

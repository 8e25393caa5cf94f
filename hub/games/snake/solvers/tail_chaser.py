"""Go for the apple only if the tail can be reached afterwards; until then, follow the tail."""

import random
from itertools import cycle, islice

from hub.core.remarks import Say
from hub.core.solver import Solving, Work
from hub.games.snake.solvers import pseudocode
from hub.games.snake.solvers.greedy import survive
from hub.games.snake.solvers.narrator import SnakeNarrator
from hub.games.snake.solvers.position import Driving, Position
from hub.games.snake.solvers.search import route_to_apple, route_to_tail
from hub.games.snake.solvers.stall_limit import StallLimit
from hub.games.snake.solvers.thoughts import Aim
from hub.games.snake.view import SnakeView

STEPS_PER_STRIDE = 64
"""After each so many steps of waiting it goes one step further between searches."""


def solve(view: SnakeView, chance: random.Random, say: Say | None = None) -> Solving:
    narrator = SnakeNarrator.of(view, say, pseudocode.TAIL_CHASER)
    stall = StallLimit(view)
    while not stall.is_reached():
        yield from _advance(view, Position.of(view, narrator), stall, chance)
    return stall.outcome()


def _advance(
    view: SnakeView, position: Position, stall: StallLimit, chance: random.Random
) -> Driving:
    """Make at least one move."""
    waited = stall.waited()
    route = yield from route_to_apple(position)
    if route and (yield from _is_safe(position.after(route))):
        yield from position.follow(route, Aim.CHECKED)
        return
    if route and position.narrator:
        position.narrator.tell(pseudocode.UNSAFE, route)
    # Halfway to the stall limit, a risky apple is better than none.
    risk_it = route and waited > stall.limit // 2
    # A body that a portal has parted cannot be followed round.
    loop = (
        [] if risk_it or position.last_gap else (yield from _waiting_loop(view, position, chance))
    )
    stride = 1 + waited // STEPS_PER_STRIDE
    if loop:
        yield from position.follow(list(islice(cycle(loop), stride)), Aim.STALL)
    elif route:
        yield from position.follow(route, Aim.GAMBLE)
    else:
        yield from survive(view, position.narrator, stride)


def _is_safe(fed: Position) -> Work[bool]:
    return not fed.meals_left or bool((yield from route_to_tail(fed)))


def _waiting_loop(view: SnakeView, position: Position, chance: random.Random) -> Work[list[int]]:
    """A closed route for the snake to go round. A long way to the tail reshapes the body most."""
    ways = []
    for move in view.legal_moves():
        first = position.board.exits[position.head][move]
        if first not in position.apples:
            moved = position.after([first])
            if way := (yield from route_to_tail(moved)):
                track = moved.body[moved.body.index(way[-1]) + 1 :]
                # Chance breaks the circles that a fixed rule would repeat.
                ways.append((len(way) + 3 * chance.random(), [first, *way, *track][:-1]))
    return max(ways)[1] if ways else []

"""The shortest way to each apple, with no thought for what comes after."""

import random

from hub.core.remarks import Say
from hub.core.solver import Solving
from hub.games.snake.solvers import pseudocode
from hub.games.snake.solvers.narrator import SnakeNarrator
from hub.games.snake.solvers.position import Driving, Position
from hub.games.snake.solvers.search import route_to_apple
from hub.games.snake.solvers.stall_limit import StallLimit
from hub.games.snake.solvers.thoughts import Aim, Plan
from hub.games.snake.view import SnakeView


def solve(view: SnakeView, chance: random.Random, say: Say | None = None) -> Solving:
    narrator = SnakeNarrator.of(view, say, pseudocode.GREEDY)
    stall = StallLimit(view)
    while not stall.is_reached():
        position = Position.of(view, narrator)
        if route := (yield from route_to_apple(position)):
            yield from position.follow(route, Aim.SHORTEST)
        else:
            yield from survive(view, narrator, 1 + stall.waited() // 64)
    return stall.outcome()


def survive(view: SnakeView, narrator: SnakeNarrator | None, steps: int = 1) -> Driving:
    """Keep to the tightest cells, which uses up least room, until a way opens or none is left."""

    def tightness(move: str) -> int:
        cell = view.ahead(move)
        return sum(view.is_free(view.ahead(way, cell)) for way in "UDLR") or 4

    for _step in range(steps):
        move = min(view.legal_moves(), key=tightness, default="U")
        route = [view.ahead(move)] if view.legal_moves() else []
        if narrator:
            narrator.choose(Aim.TRAPPED, list(map(view.board.cell, route)))
        yield Plan(Aim.TRAPPED, view.steps, route)
        yield move

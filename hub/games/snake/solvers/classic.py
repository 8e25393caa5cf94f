"""The traditional autopilot: it looks two cells ahead, and walls itself in sooner or later."""

import random

from hub.core.geometry import LEFT_OF, RIGHT_OF, Point
from hub.core.solver import Solving
from hub.core.state import Move
from hub.games.snake.solvers.stall_limit import StallLimit
from hub.games.snake.solvers.thoughts import Scores
from hub.games.snake.view import SnakeView

TIES = "LDRU"
CAUTIOUS_LENGTH = 20


def solve(view: SnakeView, chance: random.Random) -> Solving:
    stall = StallLimit(view)
    while not stall.is_reached():
        thought = think(view)
        yield thought
        yield thought.choice
    return stall.outcome()


def think(view: SnakeView) -> Scores:
    body = view.body
    scores = {move: _score(view, move, len(body)) for move in TIES}
    if _is_clear(view, body):
        return Scores(view.steps, scores, _towards(view.head, view.apple), clear=True)
    return Scores(view.steps, scores, max(TIES, key=scores.__getitem__), clear=False)


def _is_clear(view: SnakeView, body: tuple[Point, ...]) -> bool:
    """Whether the rectangle between head and apple holds no obstacle."""
    (left, right), (top, bottom) = map(sorted, zip(view.head, view.apple, strict=True))
    return not any(left <= x <= right and top <= y <= bottom for x, y in (*body[1:], *view.walls))


def _towards(head: Point, apple: Point) -> Move:
    if head[1] != apple[1]:
        return "D" if apple[1] > head[1] else "U"
    return "R" if apple[0] > head[0] else "L"


def _score(view: SnakeView, move: Move, length: int) -> int:
    cell = view.ahead(move)
    beyond, left, right = (
        not view.is_free(view.ahead(way, cell)) for way in (move, LEFT_OF[move], RIGHT_OF[move])
    )
    if not view.is_free(cell) or (beyond and left and right):
        return 0
    nearer = view.distance(cell, view.apple) < view.distance(view.head, view.apple)
    return 2 + nearer + (left != right) - (beyond and length >= CAUTIOUS_LENGTH)

"""Breadth-first searches, which know when the tail will have freed each cell."""

from collections.abc import Container, Iterable
from math import inf

from hub.core.remarks import Fact
from hub.core.solver import Work
from hub.games.snake.board import SnakeBoard
from hub.games.snake.solvers.position import Position
from hub.games.snake.solvers.pseudocode import FOUND, NOT_FOUND

CELLS_A_TURN = 1000


def route_to_apple(position: Position) -> Work[list[int]]:
    """The shortest route to any apple. Empty if there is none."""
    came_from: dict[int, int] = {}
    route = yield from _search(position, position.apples, came_from)
    if position.narrator:
        steps, facts = {position.head: 0}, {}
        for cell, before in came_from.items():
            steps[cell] = steps[before] + 1
            facts[cell] = Fact("visited", steps[cell], position.board.points[before])
        position.narrator.tell(FOUND if route else NOT_FOUND, route, facts, cells=len(facts))
    return route


def route_to_tail(position: Position) -> Work[list[int]]:
    """The shortest route, over no apple, to a cell that the body has left by then.

    From there the snake can follow its own track for ever. Empty if there is none.
    """
    return (yield from _search(position, set(position.body), {}))


def steps_from(board: SnakeBoard, cells: Iterable[int]) -> list[float]:
    """To each cell from the nearest of these, as if there were no snake."""
    steps, queue = [inf] * board.size, list(cells)
    for cell in queue:
        steps[cell] = 0
    for cell in queue:
        for to in board.exits[cell].values():
            if steps[to] == inf:
                steps[to] = steps[cell] + 1
                queue.append(to)
    return steps


def _search(
    position: Position, goals: Container[int], came_from: dict[int, int]
) -> Work[list[int]]:
    exits, free_from = position.board.exits, position.free_from()
    apples, head = position.apples, position.head
    queue = [(head, 1)]
    for count, (cell, step) in enumerate(queue, 1):
        if count % CELLS_A_TURN == 0:
            yield None
        for to in exits[cell].values():
            if to in came_from or free_from.get(to, 0) > step:
                continue
            if to in goals:
                route = [to]
                while len(route) < step:
                    route.append(cell)
                    cell = came_from[cell]
                return route[::-1]
            if to not in apples and to != head:
                came_from[to] = cell
                queue.append((to, step + 1))
    return []

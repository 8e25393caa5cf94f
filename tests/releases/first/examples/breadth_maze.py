"""Search breadth first, then walk the route with the fewest steps."""

from collections import deque
from collections.abc import Iterator

from hub.api import MazeView, Move, Point


def solve(view: MazeView) -> Iterator[Move]:
    came_by: dict[Point, tuple[Point, Move]] = {}
    start = view.position
    queue = deque([start])
    while queue and queue[0] not in view.exits:
        here = queue.popleft()
        for move, there in view.neighbors(here).items():
            if there not in came_by:
                came_by[there] = here, move
                queue.append(there)
    if not queue:
        return
    here, route = queue[0], []
    while here != start:
        here, move = came_by[here]
        route.append(move)
    yield from reversed(route)

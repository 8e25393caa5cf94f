"""The planner for large boards: the first safe route that it finds, and no look ahead."""

from hub.core.solver import Work
from hub.games.snake.solvers.lanes.lanes import Lanes
from hub.games.snake.solvers.lanes.safe_steps import SafeSteps

SEARCHES = 12
CELLS_A_TURN = 500


def plan(lanes: Lanes, body: list[int], apple: int) -> Work[list[int]]:
    """A route that closes no fence. Empty if none was found."""
    safe = SafeSteps(lanes, body)
    track = safe.track
    for _search in range(SEARCHES):
        yield None
        guide = yield from _shortest(lanes, safe, len(track) - len(body), apple)
        if not _walk(lanes, safe, len(body), guide):
            break
        if track[-1] == apple:
            yield None
            return track[len(body) :]
    return []


def _shortest(lanes: Lanes, safe: SafeSteps, gone: int, apple: int) -> Work[list[int]]:
    """Breadth first, and so blind to the route's own fences."""
    along, across, allows = lanes.along, lanes.across, safe.allows
    came_from: dict[int, int] = {}
    refused: set[int] = set()
    front, work = [safe.track[-1]], 0
    for walked in range(len(lanes)):
        current, front = front, []
        for cell in current:
            for to in (along[cell], across[cell]):
                if to in came_from:
                    continue
                # Coming to a refused cell from its other side means having gone around a pocket.
                if allows(cell, to, gone + walked) or (
                    to in refused and safe.is_free(to, gone + walked)
                ):
                    came_from[to] = cell
                    front.append(to)
                else:
                    refused.add(to)
        if apple in came_from:
            route = [apple]
            while len(route) <= walked:
                route.append(came_from[route[-1]])
            return route[::-1]
        if not front:
            break
        if (work := work + len(front)) > CELLS_A_TURN:
            work = 0
            yield None
    return []


def _walk(lanes: Lanes, safe: SafeSteps, length: int, guide: list[int]) -> bool:
    """Follow the guide up to a fence, and turn the other way there. False if it cannot."""
    track = safe.track
    for to in guide:
        cell, gone = track[-1], len(track) - length
        if not safe.allows(cell, to, gone):
            other = lanes.along[cell] + lanes.across[cell] - to
            if not safe.allows(cell, other, gone):
                return False
            safe.advance(other)
            break
        safe.advance(to)
    return bool(guide)

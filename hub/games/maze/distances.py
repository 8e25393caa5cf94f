"""What is known of a maze apart from any solver's run: the way out, and how far it is."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from hub.core.solver import Work
from hub.games.maze.layout import Maze
from hub.games.maze.rules import MazeState
from hub.games.maze.solvers.a_star import explore, straight_line
from hub.games.maze.solvers.search import CELLS_A_TURN, MazeSearch, retrace

UNREACHED = -1


@dataclass(frozen=True)
class Route:
    moves: str
    cost: int


@dataclass(frozen=True)
class Distances:
    of_cell: Sequence[int]
    """What the way out costs from each cell, or `UNREACHED`."""
    farthest: int


def cheapest_route(state: MazeState) -> Work[Route | None]:
    """The best way out from where the walker stands."""
    maze, search = state.maze, MazeSearch(state.view())
    goal = yield from explore(search, straight_line(maze))
    if goal is None:
        return None
    moves = yield from retrace(maze, search.came, goal)
    if not maze.weighted:
        return Route(moves, len(moves))
    return Route(moves, sum(map(maze.costs.__getitem__, maze.trace(state.cell, moves))))


def distances(maze: Maze) -> Work[Distances]:
    found = array("i", [UNREACHED]) * len(maze)
    rings, distance, farthest, effort = {0: list(maze.exits())}, 0, 0, 0
    while rings:
        for here in rings.pop(distance, ()):
            if found[here] != UNREACHED:
                continue
            found[here] = farthest = distance
            ring = rings.setdefault(distance + maze.costs[here], [])
            for _way, offset in maze.doors[maze.ways[here]]:
                if found[here + offset] == UNREACHED:
                    ring.append(here + offset)
            effort += 1
            if effort % CELLS_A_TURN == 0:
                yield None
        distance += 1
    return Distances(found, farthest)

"""A* and Dijkstra's algorithm. They differ only in their guess at the cost still to come."""

import random
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import accumulate

from hub.core.solver import Solving, Work
from hub.games.maze.layout import BACK, EVERY_WAY, Maze
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.search import ORIGIN, Search, walk

Guess = tuple[Sequence[int], Sequence[int]]
"""A cell's guess is its column's plus its row's. It is never more than the truth."""


def a_star(view: MazeView, chance: random.Random) -> Solving:
    search = Search(view)
    return walk(search, explore(search, straight_line(view.maze)))


def dijkstra(view: MazeView, chance: random.Random) -> Solving:
    search = Search(view)
    return walk(search, explore(search, ([0] * view.width, [0] * view.height)))


def straight_line(maze: Maze) -> Guess:
    """How many columns, and how many rows, lie between a cell and the nearest exit."""
    rows = [maze.goals[top : top + maze.width] for top in range(0, len(maze), maze.stride)]
    columns = 0
    for row in rows:
        if 1 in row:
            columns |= int.from_bytes(row)
    return _gaps(columns.to_bytes(maze.width)), _gaps([1 in row for row in rows])


def _gaps(marked: Sequence[int]) -> list[int]:
    """How far each place is from the nearest marked one."""

    def since(marks: Sequence[int]) -> list[int]:
        gaps = accumulate(marks, lambda gap, mark: 0 if mark else gap + 1, initial=len(marks))
        return list(gaps)[1:]

    return list(map(min, since(marked), reversed(since(marked[::-1]))))


def explore(search: Search, guess: Guess) -> Work[int | None]:
    """Examine cells in order of cost so far plus guess. Returns the first exit that comes up.

    Cells with the same total share a stack, so ties go to the newest, and the heap holds only the
    totals. A corridor offers no choice, so in a large maze it is run through without queueing.
    """
    maze, came = search.maze, search.came
    ways, costs, goals, stride, pace = maze.ways, maze.costs, maze.goals, maze.stride, maze.pace
    across, down = guess
    doors, bends, leash = _doors_ahead(maze), _bends(maze), range(pace - 1)
    total = across[search.origin % stride] + down[search.origin // stride]
    totals, stacks = [total], {total: [(search.origin, ORIGIN, 0)]}
    search.frontier = lambda: {
        cell for stack in stacks.values() for cell, _way, _cost in stack if not came[cell]
    }
    effort = 0
    while totals:
        stack = stacks[totals[0]]
        while stack:
            here, entered, spent = stack.pop()
            if came[here]:
                continue
            came[here] = entered
            if goals[here]:
                return here
            for way, offset in doors[entered][ways[here]]:
                cell = here + offset
                if came[cell]:
                    continue
                cost = spent + costs[cell]
                for _step in leash:
                    bend = bends[way][ways[cell]]
                    if bend is None or came[cell] or goals[cell]:
                        break
                    came[cell] = way
                    way, offset = bend
                    cell += offset
                    cost += costs[cell]
                    effort += 1
                total = cost + across[cell % stride] + down[cell // stride]
                if total in stacks:
                    stacks[total].append((cell, way, cost))
                else:
                    stacks[total] = [(cell, way, cost)]
                    heappush(totals, total)
            effort += 1
            if effort >= pace:
                search.head, effort = here, 0
                yield search
        del stacks[heappop(totals)]
    return None


def _doors_ahead(maze: Maze) -> list[list[tuple[tuple[int, int], ...]]]:
    """`[way in][ways out]`: a cell's doors, less the one that leads back."""
    return [
        [maze.doors[ways & ~BACK.get(way, 0)] for ways in range(EVERY_WAY + 1)]
        for way in range(ORIGIN + 1)
    ]


def _bends(maze: Maze) -> list[list[tuple[int, int] | None]]:
    """`[way in][ways out]`: the door ahead, if there is just one."""
    return [[doors[0] if len(doors) == 1 else None for doors in row] for row in _doors_ahead(maze)]

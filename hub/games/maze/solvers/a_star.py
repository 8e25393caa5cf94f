"""A* and Dijkstra's algorithm. They differ only in their guess at the cost still to come."""

import random
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import accumulate

from hub.core.solver import Solving, Work
from hub.games.maze.layout import BACK, EVERY_WAY, EXIT, SHAPES, Maze
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.search import ORIGIN, MazeSearch, walk

Guess = tuple[Sequence[int], Sequence[int]]
"""A cell's guess is its column's plus its row's. It is never more than the truth."""
Door = tuple[int, int, list["Door | None"]]
"""A direction, its offset, and by the shape of the cell beyond, the only door onward if any."""

_DONE = 0
"""The shape of a wall. An examined cell takes it, so that one look tells whether to go on."""


def a_star(view: MazeView, chance: random.Random) -> Solving:
    search = MazeSearch(view)
    return walk(search, explore(search, straight_line(view.maze)))


def dijkstra(view: MazeView, chance: random.Random) -> Solving:
    search = MazeSearch(view)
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


def explore(search: MazeSearch, guess: Guess) -> Work[int | None]:
    """Examine cells in order of cost so far plus guess. Returns the first exit that comes up.

    Cells with the same total share a stack, so ties go to the newest, and the heap holds only the
    totals. A corridor offers no choice, so in a large maze it is run through without queueing.
    """
    maze, came, (across, down) = search.maze, search.came, guess
    costs, stride, pace, leash = maze.costs, maze.stride, maze.pace, range(maze.pace)
    shapes, doors = bytearray(maze.shapes), _doors(maze)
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
            came[here], shape, shapes[here] = entered, shapes[here], _DONE
            if shape & EXIT:
                return here
            for way, offset, bends in doors[entered][shape]:
                cell, run = here + offset, 0
                for run in leash:  # noqa: B007 (its last value is the length of the run)
                    if (bend := bends[shapes[cell]]) is None:
                        break
                    came[cell] = way
                    way, offset, bends = bend
                    cell += offset
                else:
                    run = pace
                effort += run
                shapes[cell - offset] = _DONE  # Stops a run that comes from the other end.
                if shapes[cell] == _DONE:
                    continue
                cost = spent + run + costs[cell]
                total = cost + across[cell % stride] + down[cell // stride]
                if total in stacks:
                    stacks[total].append((cell, way, cost))
                else:
                    stacks[total] = [(cell, way, cost)]
                    heappush(totals, total)
            effort += 1
            while effort >= pace:  # One thought for each `pace` cells keeps a race fair.
                search.head, effort = here, effort - pace
                yield search
        del stacks[heappop(totals)]
    return None


def _doors(maze: Maze) -> dict[int, list[list[Door]]]:
    """`[way in][shape]`: the doors of a cell, less the one that leads back."""
    door: dict[int, Door] = {
        way: (way, offset, [None] * SHAPES) for way, offset in maze.offsets.items()
    }
    doors = {
        way: [
            [door[out] for out in door if out & shape and out != BACK.get(way)]
            for shape in range(SHAPES)
        ]
        for way in (*door, ORIGIN)
    }
    if maze.pace > 1:
        for way, _offset, bends in door.values():
            bends[BACK[way]] = way, 0, [None] * SHAPES  # A dead end: mark it, and stop.
            for shape in range(EVERY_WAY + 1):
                if len(doors[way][shape]) == 1:
                    bends[shape] = doors[way][shape][0]
    return doors

"""Breadth-first search: from the start, from both ends, and after filling the dead ends."""

import random
from collections import deque
from collections.abc import Iterator
from itertools import chain

from hub.core.geometry import OPPOSITE
from hub.core.i18n import N_
from hub.core.solver import Description, Solving, Work
from hub.games.maze.layout import BACK, MOVE_OF, places
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.search import (
    CELLS_A_TURN,
    ORIGIN,
    MazeSearch,
    no_way_out,
    route_to,
    walk,
)


class Filling(MazeSearch):
    def visited(self) -> int:
        return super().visited() + self.flagged.count(1)

    def describe(self) -> Description:
        counts, marks, facts = super().describe()
        return Description({N_("Filled"): self.flagged.count(1), **counts}, marks, facts)


def bfs(view: MazeView, chance: random.Random) -> Solving:
    search = MazeSearch(view)
    return walk(search, _breadth_first(search, view.maze.ways))


def dead_end(view: MazeView, chance: random.Random) -> Solving:
    search, ways = (
        Filling(view, ("visited", "frontier", "route", N_("filled"))),
        bytearray(view.maze.ways),
    )
    yield from _fill_dead_ends(search, ways)
    # What is left is the route itself, unless the maze has loops.
    return (yield from walk(search, _breadth_first(search, ways)))


def bidirectional(view: MazeView, chance: random.Random) -> Solving:
    search, maze = MazeSearch(view, ("visited", "frontier", "route", N_("from exit"))), view.maze
    meeting = yield from _from_both_ends(search)
    if meeting is None:
        yield search
        return no_way_out()
    near, way, far = meeting
    there = yield from route_to(maze, search.entered_by, near)
    back = yield from route_to(maze, search.entered_by, far)
    search.route = there + MOVE_OF[way] + back[::-1].translate(str.maketrans(OPPOSITE))
    yield search
    yield from search.route
    return None


def _breadth_first(search: MazeSearch, ways: bytes | bytearray) -> Work[int | None]:
    maze, entered_by, queue = search.maze, search.entered_by, deque([search.origin])
    openings, goals, turn = maze.openings, maze.goals, range(maze.pace)
    entered_by[search.origin], search.frontier = ORIGIN, lambda: queue
    while True:
        for _step in turn:
            if not queue:
                return None
            here = queue.popleft()
            if goals[here]:
                return here
            for way, offset in openings[ways[here]]:
                if not entered_by[cell := here + offset]:
                    entered_by[cell] = way
                    queue.append(cell)
        search.head = here
        yield search


def _from_both_ends(search: MazeSearch) -> Work[tuple[int, int, int] | None]:
    """Expand a whole ring of the shorter queue at a time. Returns the step that joins the two."""
    maze, entered_by, from_exit = search.maze, search.entered_by, search.flagged
    queues = deque([search.origin]), deque[int]()
    entered_by[search.origin], search.frontier = ORIGIN, lambda: list(chain(*queues))
    for count, cell in enumerate(maze.exits(), 1):
        entered_by[cell], from_exit[cell] = ORIGIN, 1
        queues[1].append(cell)
        if count % CELLS_A_TURN == 0:
            yield None
    effort, side = 0, 1
    while all(queues):
        side = 1 - side if len(queues[1 - side]) <= len(queues[side]) else side
        queue = queues[side]
        for _step in range(len(queue)):
            here = queue.popleft()
            for way, offset in maze.openings[maze.ways[here]]:
                if not entered_by[cell := here + offset]:
                    entered_by[cell], from_exit[cell] = way, side
                    queue.append(cell)
                elif from_exit[cell] != side:
                    return (cell, BACK[way], here) if side else (here, way, cell)
            effort += 1
            if effort % maze.pace == 0:
                search.head = here
                yield search
    return None


def _fill_dead_ends(search: Filling, ways: bytearray) -> Work[None]:
    """Wall up each dead end, back to the fork that it hangs from."""
    maze, effort = search.maze, 0
    for cell in _dead_ends(maze.ways):
        while ways[cell] in BACK and cell != search.origin and not maze.goals[cell]:
            way, ways[cell], search.flagged[cell] = ways[cell], 0, 1
            search.head = cell
            cell += maze.offsets[way]
            ways[cell] &= ~BACK[way]
            effort += 1
            if effort % maze.pace == 0:
                yield search


def _dead_ends(ways: bytes) -> Iterator[int]:
    return places(ways.translate(bytes(value in BACK for value in range(256))), 1)

"""Depth-first search: as water poured in at the start, and on foot with a piece of chalk."""

import random

from hub.core.i18n import N_
from hub.core.solver import Solving, Work
from hub.games.maze.layout import BACK, DOWN, LEFT, MOVE_OF, RIGHT, UP
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.search import ORIGIN, MazeSearch, no_way_out, walk

_MARKS = "visited", N_("way back")


def water(view: MazeView, chance: random.Random) -> Solving:
    search = MazeSearch(view, _MARKS)
    return walk(search, _pour(search))


def _pour(search: MazeSearch) -> Work[int | None]:
    """The marks lead back to the start, so backing out needs neither recursion nor a stack."""
    maze, came, here = search.maze, search.came, search.origin
    order = [(way, maze.offsets[way]) for way in (LEFT, UP, RIGHT, DOWN)]
    came[here] = ORIGIN
    while True:
        for _step in range(maze.pace):
            if maze.goals[here]:
                return here
            ways = maze.ways[here]
            for way, offset in order:
                if ways & way and not came[here + offset]:
                    here += offset
                    came[here] = way
                    break
            else:
                if came[here] == ORIGIN:
                    return None
                here -= maze.offsets[came[here]]
        search.head = here
        yield search


def tremaux(view: MazeView, chance: random.Random) -> Solving:
    """No passage is walked more than twice: once in, and once back out."""
    search, maze = MazeSearch(view, _MARKS), view.maze
    came, chalked = search.came, bytearray(len(maze))
    came[search.head] = ORIGIN
    yield search
    while True:
        here = search.head
        if fresh := maze.doors[maze.ways[here] & ~chalked[here]]:
            way, offset = chance.choice(fresh)
            chalked[here] |= way
            chalked[here + offset] |= BACK[way]
            if came[here + offset]:  # A new passage has led to an old place: turn round.
                yield MOVE_OF[way]
                yield MOVE_OF[BACK[way]]
                continue
            came[here + offset] = way
        elif came[here] == ORIGIN:
            return no_way_out()
        else:
            way = BACK[came[here]]
        search.head += maze.offsets[way]
        yield MOVE_OF[way]

"""Depth-first search: `water` searches and then walks, and Trémaux's method walks as it goes."""

import random

from hub.core.i18n import N_
from hub.core.solver import Solving, Work
from hub.games.maze.layout import BACK, DOWN, LEFT, MOVE_OF, RIGHT, UP
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.search import ORIGIN, MazeSearch, no_way_out, walk

_MARKS = "visited", N_("way back")


def water(view: MazeView, chance: random.Random) -> Solving:
    search = MazeSearch(view, _MARKS)
    return walk(search, _depth_first(search))


def _depth_first(search: MazeSearch) -> Work[int | None]:
    """`entered_by` leads back to the start, so backtracking needs no stack."""
    maze, entered_by, here = search.maze, search.entered_by, search.origin
    order = [(way, maze.offsets[way]) for way in (LEFT, UP, RIGHT, DOWN)]
    entered_by[here] = ORIGIN
    while True:
        for _step in range(maze.pace):
            if maze.goals[here]:
                return here
            ways = maze.ways[here]
            for way, offset in order:
                if ways & way and not entered_by[here + offset]:
                    here += offset
                    entered_by[here] = way
                    break
            else:
                if entered_by[here] == ORIGIN:
                    return None
                here -= maze.offsets[entered_by[here]]
        search.head = here
        yield search


def tremaux(view: MazeView, chance: random.Random) -> Solving:
    """No passage is walked more than twice: once in, and once back out."""
    search, maze = MazeSearch(view, _MARKS), view.maze
    entered_by, walked = search.entered_by, bytearray(len(maze))
    entered_by[search.head] = ORIGIN
    yield search
    while True:
        here = search.head
        if fresh := maze.openings[maze.ways[here] & ~walked[here]]:
            way, offset = chance.choice(fresh)
            walked[here] |= way
            walked[here + offset] |= BACK[way]
            if entered_by[here + offset]:  # A new passage has led to an old place: turn round.
                yield MOVE_OF[way]
                yield MOVE_OF[BACK[way]]
                continue
            entered_by[here + offset] = way
        elif entered_by[here] == ORIGIN:
            return no_way_out()
        else:
            way = BACK[entered_by[here]]
        search.head += maze.offsets[way]
        yield MOVE_OF[way]

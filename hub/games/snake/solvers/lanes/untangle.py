"""Reshaping a long snake until one tour of the whole floor runs through its body.

The snake circles without eating, so nothing falls in its way, and gathers the free cells into one
area. A path from its head through all of them to its tail then closes the tour.
"""

import random
from itertools import pairwise

from hub.core.solver import Work
from hub.games.snake.solvers.bitboard import CellBits
from hub.games.snake.solvers.compact_search import Branch, CompactSearch
from hub.games.snake.solvers.lanes.lanes import Lanes
from hub.games.snake.solvers.lanes.layout import spare_cells
from hub.games.snake.solvers.position import Position
from hub.games.snake.solvers.pseudocode import RESHAPED

TRIES_A_CELL = 4
"""The search for a closing path is brief, since the next branch may be easier."""


def untangle(
    position: Position, width: int, steps: int, chance: random.Random
) -> Work[tuple[list[int], Lanes | None]]:
    """A route of at most these steps, and the tour that holds the snake after it.

    Without a tour, the route leads to the best shape that was found, and may be empty.
    """
    search = CompactSearch(position, width, chance)
    best = search.beam[0]
    while True:
        for branch in search.beam[:3]:
            if branch.reaches_tail and (tour := (yield from _close_tour(search.bits, branch))):
                return branch.route(), tour
        yield None
        if search.depth >= steps or not search.deepen():
            return best.route(), None
        leader = search.beam[0]
        if leader.reaches_tail and (not best.before or leader.cost < best.cost):
            best = leader
            if position.narrator:
                position.narrator.tell(RESHAPED, best.route())


def _close_tour(bits: CellBits, branch: Branch) -> Work[Lanes | None]:
    """Depth-first search for a path from head to tail that leaves out at most a spare cell."""
    board, body, free = bits.board, list(map(ord, branch.body)), branch.free
    exits, tail = board.exits, 1 << body[0]
    spares = len(board.floor) % 2 or int(not board.is_checkered)

    def options(cell: int) -> list[int]:
        """The cell with the fewest ways on comes last, and so is tried first."""
        ends = 1 << cell | tail
        lost = bits.dead_ends(free | ends) & free
        if lost.bit_count() > spares:
            return []
        ahead = [to for to in exits[cell].values() if free >> to & 1]
        if ahead and (lost | free & ~bits.flood(1 << cell, free)).bit_count() > spares:
            return []
        return sorted(
            ahead, key=lambda to: -sum((free | tail) >> n & 1 for n in exits[to].values())
        )

    stack = [options(body[-1])]
    for tries in range(TRIES_A_CELL * (free.bit_count() + 1)):
        if free.bit_count() <= spares and body[0] in exits[body[-1]].values():
            along = dict(pairwise([*body, body[0]]))
            if (tour := Lanes(board, along, along, spare_cells(board, along))).can_fill:
                return tour
        if stack[-1]:
            body.append(stack[-1].pop())
            free ^= 1 << body[-1]
            stack.append(options(body[-1]))
        elif len(stack) > 1:
            stack.pop()
            free ^= 1 << body.pop()
        else:
            break
        if tries % 50 == 49:
            yield None
    return None

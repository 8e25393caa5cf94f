"""Rings for floor that 2x2 blocks do not cover, such as a corridor one cell wide.

Rings cover the floor when every cell is joined to exactly two neighbors. On a checkerboard that is
a bipartite matching problem, so augmenting paths complete a partial cover if anything can.
"""

import random
from collections.abc import Iterator
from itertools import pairwise

from hub.games.snake.board import SnakeBoard
from hub.games.snake.solvers.lanes.lanes import Links

TRIES = 40
EFFORT = 150_000
"""Cells that all tries together may look at. A game must not be kept waiting for its lanes."""

Joins = dict[int, list[int]]
"""The cells to which each cell is joined, in no direction yet."""


def repaired_covers(board: SnakeBoard, along: Links) -> Iterator[Links]:
    """Covers of the whole floor, or of all but one cell, that keep most of these rings."""
    repair = _Repair(board)
    dark = [cell for cell in board.floor if repair.is_dark(cell)]
    light = [cell for cell in board.floor if not repair.is_dark(cell)]
    fewer, more = sorted((dark, light), key=len)
    if len(more) - len(fewer) > 1:
        return
    for _try in range(TRIES):
        joins = repair.complete(along, fewer, more)
        if joins is None:
            return
        yield repair.direct(joins)


class _Repair:
    def __init__(self, board: SnakeBoard) -> None:
        self._board, self._effort = board, EFFORT
        self._chance = random.Random(0)  # The same board always gets the same lanes.

    def is_dark(self, cell: int) -> bool:
        return sum(self._board.points[cell]) % 2 == 0

    def complete(self, along: Links, fewer: list[int], more: list[int]) -> Joins | None:
        """`fewer` and `more` are the two colors. None if there is no cover, or no effort left.

        Empty if only the choice of the cell to leave out may have been wrong.
        """
        joins: Joins = {cell: [] for cell in self._board.floor}
        for cell, to in along.items():
            joins[cell].append(to)
            joins[to].append(cell)
        self._effort -= 3 * len(joins)
        if len(more) > len(fewer):
            self._leave_out(joins, more)
        for cell in self._chance.sample(fewer, len(fewer)):
            while len(joins[cell]) < 2:
                if not self._augment(joins, cell):
                    return None if len(more) == len(fewer) or self._effort < 0 else {}
        return joins

    def direct(self, joins: Joins) -> Links:
        """Turn each ring against one that runs beside it, so that a junction can join the two."""
        exits, along = self._board.exits, dict[int, int]()
        steps = [(cell, joined[0]) for cell, joined in joins.items()][:1]
        for first, second in steps:
            if first in along:
                continue
            ring = [first, second]
            while ring[-1] != first:
                ring.append(sum(joins[ring[-1]]) - ring[-2])
            along.update(pairwise(ring))
            for cell, to in pairwise(ring):
                for side, there in exits[cell].items():
                    twin = exits[to].get(side)
                    if twin is not None and twin in joins.get(there, ()):
                        steps.append((twin, there))
        return along

    def _leave_out(self, joins: Joins, cells: list[int]) -> None:
        spare = self._chance.choice(cells)
        for neighbor in joins.pop(spare):
            joins[neighbor].remove(spare)

    def _augment(self, joins: Joins, start: int) -> bool:
        """Make and break joins by turns, from this cell to the nearest other that lacks one."""
        came_from, queue = {start: start}, [start]
        for cell in queue:
            self._effort -= 1
            if self._effort < 0:
                break
            for to in self._chance.sample(ways := self._ways(cell), len(ways)):
                if to in came_from or to in joins[cell] or to not in joins:
                    continue
                came_from[to] = cell
                if len(joins[to]) < 2:
                    _flip(joins, came_from, to)
                    return True
                fresh = [other for other in joins[to] if other not in came_from]
                came_from.update(dict.fromkeys(fresh, to))
                queue += fresh
        return False

    def _ways(self, cell: int) -> list[int]:
        """Wrapping around an odd side leads to the same color, which a matching cannot use."""
        neighbors = self._board.exits[cell].values()
        return [to for to in neighbors if self.is_dark(to) != self.is_dark(cell)]


def _flip(joins: Joins, came_from: dict[int, int], cell: int) -> None:
    while (before := came_from[cell]) != cell:
        change = list.remove if before in joins[cell] else list.append
        change(joins[cell], before)
        change(joins[before], cell)
        cell = before

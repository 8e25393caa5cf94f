"""Generators that join rooms only if no passage joins them yet."""

import random
from array import array
from collections import defaultdict
from itertools import pairwise

from hub.games.maze.generate.carving_grid import FLOOR, CarvingGrid, Digging


class UnionFind:
    """Which of the numbers below `size` have been joined (a union-find forest)."""

    def __init__(self, size: int) -> None:
        self._parents = array("i", [-1]) * size

    def root(self, member: int) -> int:
        parents = self._parents
        while (parent := parents[member]) >= 0:
            if parents[parent] >= 0:
                parents[member] = parents[parent]
            member = parent
        return member

    def join(self, one: int, other: int) -> bool:
        """False if they were in one group already."""
        parents, one, other = self._parents, self.root(one), self.root(other)
        if one == other:
            return False
        if parents[one] > parents[other]:  # A root holds minus the size of its group.
            one, other = other, one
        parents[one] += parents[other]
        parents[other] = one
        return True


def kruskal(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Take the walls in random order, and open each that parts two groups of rooms."""
    walls, groups = array("i"), UnionFind(len(grid.tiles))
    for row in range(grid.rows):
        rooms = grid.row_of_rooms(row)
        walls.extend(range(rooms.start + 1, rooms[-1], 2))
        if row:
            walls.extend(range(rooms.start - grid.stride, rooms.stop - grid.stride, 2))
    while walls:
        index = chance.randrange(len(walls))
        wall, walls[index] = walls[index], walls[-1]
        walls.pop()
        step = grid.stride if wall // grid.stride % 2 else 1
        if groups.join(wall - step, wall + step):
            grid.dig(wall - step, step)
        yield wall


def eller(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Row by row: join some neighbors, then carry every group down at least once."""
    groups = UnionFind(len(grid.tiles))
    for row in range(grid.rows):
        grid.active = rooms = grid.row_of_rooms(row)
        last = row == grid.rows - 1
        for room, beside in pairwise(rooms):
            grid.tiles[room] = grid.tiles[beside] = FLOOR
            if (last or chance.random() < 0.5) and groups.join(room, beside):
                grid.dig(room, 1)
            yield room
        if last:
            return
        members = defaultdict(list)
        for room in rooms:
            members[groups.root(room)].append(room)
        for group in members.values():
            sure = chance.choice(group)
            for room in group:
                if room == sure or chance.random() < 0.3:
                    groups.join(room, grid.dig(room, grid.stride))
                    yield room

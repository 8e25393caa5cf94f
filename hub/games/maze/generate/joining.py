"""Generators that join rooms only if no passage joins them yet."""

import random
from array import array
from collections import defaultdict
from itertools import pairwise

from hub.games.maze.generate.carving_grid import FLOOR, CarvingGrid, Digging


class Groups:
    """Which of the numbers below `size` have been joined (a union-find forest)."""

    def __init__(self, size: int) -> None:
        self._above = array("i", [-1]) * size

    def leader(self, member: int) -> int:
        above = self._above
        while (parent := above[member]) >= 0:
            if above[parent] >= 0:
                above[member] = above[parent]
            member = parent
        return member

    def join(self, one: int, other: int) -> bool:
        """False if they were in one group already."""
        above, one, other = self._above, self.leader(one), self.leader(other)
        if one == other:
            return False
        if above[one] > above[other]:  # A leader holds minus the size of its group.
            one, other = other, one
        above[one] += above[other]
        above[other] = one
        return True


def kruskal(field: CarvingGrid, chance: random.Random) -> Digging:
    """Take the walls in random order, and open each that parts two groups of rooms."""
    walls, groups = array("i"), Groups(len(field.tiles))
    for row in range(field.rows):
        rooms = field.row_of_rooms(row)
        walls.extend(range(rooms.start + 1, rooms[-1], 2))
        if row:
            walls.extend(range(rooms.start - field.stride, rooms.stop - field.stride, 2))
    while walls:
        index = chance.randrange(len(walls))
        wall, walls[index] = walls[index], walls[-1]
        walls.pop()
        step = field.stride if wall // field.stride % 2 else 1
        if groups.join(wall - step, wall + step):
            field.dig(wall - step, step)
        yield wall


def eller(field: CarvingGrid, chance: random.Random) -> Digging:
    """Row by row: join some neighbors, then carry every group down at least once."""
    groups = Groups(len(field.tiles))
    for row in range(field.rows):
        field.active = rooms = field.row_of_rooms(row)
        last = row == field.rows - 1
        for room, beside in pairwise(rooms):
            field.tiles[room] = field.tiles[beside] = FLOOR
            if (last or chance.random() < 0.5) and groups.join(room, beside):
                field.dig(room, 1)
            yield room
        if last:
            return
        members = defaultdict(list)
        for room in rooms:
            members[groups.leader(room)].append(room)
        for group in members.values():
            sure = chance.choice(group)
            for room in group:
                if room == sure or chance.random() < 0.3:
                    groups.join(room, field.dig(room, field.stride))
                    yield room

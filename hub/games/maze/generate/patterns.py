"""Generators whose simple rule leaves a pattern that can be seen."""

import random

from hub.games.maze.generate.carving_grid import FLOOR, OUTSIDE, WALL, CarvingGrid, Digging


def binary_tree(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Each room opens up or to the right, so the top row and the last column are clear."""
    for room in grid.rooms():
        steps = [step for step in (-grid.stride, 1) if grid.tiles[room + 2 * step] != OUTSIDE]
        if steps:
            grid.dig(room, chance.choice(steps))
        yield room


def sidewinder(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Dig runs along each row, and open each run upward once."""
    for row in range(grid.rows):
        rooms = grid.row_of_rooms(row)
        first = rooms[0]
        for room in rooms:
            grid.active = run = range(first, room + 1, 2)
            if room != rooms[-1] and (row == 0 or chance.random() < 0.5):
                grid.dig(room, 1)
            elif row:
                grid.dig(chance.choice(run), -grid.stride)
                first = room + 2
            yield room


def recursive_division(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Start with one hall. Part it by a wall with one gap, and do the same to both parts."""
    for y in range(1, 2 * grid.rows):
        inside = slice(grid.tile(1, y), grid.tile(2 * grid.columns, y))
        grid.tiles[inside] = bytes([FLOOR]) * (2 * grid.columns - 1)
    # A hall is its first room, and for each of its sides the step along it and its rooms.
    halls = [(grid.room(0, 0), (1, grid.columns), (grid.stride, grid.rows))]
    while halls:
        corner, one, other = halls.pop()
        if (one[1], chance.random()) < (other[1], 0.5):
            one, other = other, one
        (along, length), (across, breadth) = one, other
        if breadth == 1:
            continue
        cut = chance.randrange(1, length)
        first = corner + (2 * cut - 1) * along
        grid.active = wall = range(first, first + (2 * breadth - 1) * across, across)
        gap = chance.choice(wall[::2])
        for tile in wall:
            if tile != gap:
                grid.tiles[tile] = WALL
                yield tile
        halls += [(first + along, (along, length - cut), other), (corner, (along, cut), other)]

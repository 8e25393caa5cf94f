"""Generators that wander at random, and so make every possible maze equally likely."""

import random
from collections.abc import Iterator

from hub.games.maze.generate.carving_grid import FLOOR, OUTSIDE, ROCK, CarvingGrid, Digging


def aldous_broder(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Wander, and dig into each room on first reaching it. The last few take a long time."""
    tiles, room = grid.tiles, grid.room(grid.columns // 2, grid.rows // 2)
    tiles[room] = FLOOR
    grid.effort = max(2, 12 // grid.pace)
    left = grid.columns * grid.rows - 1
    leaps = [2 * grid.steps[byte % 4] for byte in range(256)]
    while left:
        # Most steps dig nothing, so in a large grid several count as one.
        for byte in chance.randbytes(min(grid.pace, 50)):
            beyond = room + leaps[byte]
            tile = tiles[beyond]
            if tile == FLOOR:
                room = beyond
            elif tile == ROCK:
                room = grid.dig(room, leaps[byte] // 2)
                left -= 1
        yield room


def wilson(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Wander from a new room until the maze is met, and dig that walk without its loops."""
    tiles, steps = grid.tiles, _random_steps(grid, chance)
    tiles[grid.room(grid.columns // 2, grid.rows // 2)] = FLOOR
    grid.effort = 4
    for room in grid.rooms():
        walk: dict[int, int] = {}  # The step taken from each room, oldest first.
        grid.active = walk
        while tiles[room] == ROCK:
            step = next(steps)
            if tiles[room + 2 * step] != OUTSIDE:
                walk[room] = step
                room += 2 * step
                while room in walk:
                    walk.popitem()
                yield room
        while walk:
            yield grid.dig(*walk.popitem())


def _random_steps(grid: CarvingGrid, chance: random.Random) -> Iterator[int]:
    while True:
        yield from chance.choices(grid.steps, k=256)

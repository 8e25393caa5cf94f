"""Generators that wander at random, and so make every possible maze equally likely."""

import random
from collections.abc import Iterator

from hub.games.maze.generate.carving_grid import FLOOR, OUTSIDE, ROCK, CarvingGrid, Digging


def aldous_broder(field: CarvingGrid, chance: random.Random) -> Digging:
    """Wander, and dig into each room on first reaching it. The last few take a long time."""
    tiles, room = field.tiles, field.room(field.columns // 2, field.rows // 2)
    tiles[room] = FLOOR
    field.effort = max(2, 12 // field.pace)
    left = field.columns * field.rows - 1
    leaps = [2 * field.steps[byte % 4] for byte in range(256)]
    while left:
        # Most steps dig nothing, so in a large field several count as one.
        for byte in chance.randbytes(min(field.pace, 50)):
            beyond = room + leaps[byte]
            tile = tiles[beyond]
            if tile == FLOOR:
                room = beyond
            elif tile == ROCK:
                room = field.dig(room, leaps[byte] // 2)
                left -= 1
        yield room


def wilson(field: CarvingGrid, chance: random.Random) -> Digging:
    """Wander from a new room until the maze is met, and dig that walk without its loops."""
    tiles, steps = field.tiles, _random_steps(field, chance)
    tiles[field.room(field.columns // 2, field.rows // 2)] = FLOOR
    field.effort = 4
    for room in field.rooms():
        walk: dict[int, int] = {}  # The step taken from each room, oldest first.
        field.active = walk
        while tiles[room] == ROCK:
            step = next(steps)
            if tiles[room + 2 * step] != OUTSIDE:
                walk[room] = step
                room += 2 * step
                while room in walk:
                    walk.popitem()
                yield room
        while walk:
            yield field.dig(*walk.popitem())


def _random_steps(field: CarvingGrid, chance: random.Random) -> Iterator[int]:
    while True:
        yield from chance.choices(field.steps, k=256)

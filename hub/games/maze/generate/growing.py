"""Generators that grow one tree outward. They differ in where they grow it next."""

import random

from hub.games.maze.generate.carving_grid import FLOOR, ROCK, CarvingGrid, Digging


def backtracker(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Always from the newest room: long, winding corridors."""
    return _grow(grid, chance, newest=1.0)


def growing_tree(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Mostly from the newest room, and now and then from any other."""
    return _grow(grid, chance, newest=0.75)


def _grow(grid: CarvingGrid, chance: random.Random, newest: float) -> Digging:
    grid.active = rooms = [_any_room(grid, chance)]
    roll = chance.random
    while rooms:
        if roll() >= newest:
            _bring_any_to_end(rooms, chance)
        room = rooms[-1]
        if steps := grid.steps_to(ROCK, room):
            room = grid.dig(room, steps[int(roll() * len(steps))])
            rooms.append(room)
        else:
            rooms.pop()
        yield room


def prim(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Join any room that borders the maze: many short dead ends."""
    room = _any_room(grid, chance)
    grid.tiles[room] = FLOOR
    border: list[int] = []
    grid.active, listed = border, bytearray(len(grid.tiles))
    while True:
        for step in grid.steps_to(ROCK, room):
            if not listed[beyond := room + 2 * step]:
                listed[beyond] = True
                border.append(beyond)
        yield room
        if not border:
            return
        _bring_any_to_end(border, chance)
        room = border.pop()
        grid.dig(room, chance.choice(grid.steps_to(FLOOR, room)))


def hunt_and_kill(grid: CarvingGrid, chance: random.Random) -> Digging:
    """Wander until stuck, then start again from the first room not yet dug."""
    # Starting in the corner means that the first such room always borders the maze.
    room = scanned_to = grid.room(0, 0)
    while True:
        while steps := grid.steps_to(ROCK, room):
            room = grid.dig(room, chance.choice(steps))
            yield room
        room = scanned_to = grid.tiles.find(ROCK, scanned_to)
        if room < 0:
            return
        grid.dig(room, chance.choice(grid.steps_to(FLOOR, room)))
        yield room


def _any_room(grid: CarvingGrid, chance: random.Random) -> int:
    return grid.room(chance.randrange(grid.columns), chance.randrange(grid.rows))


def _bring_any_to_end(rooms: list[int], chance: random.Random) -> None:
    index = chance.randrange(len(rooms))
    rooms[index], rooms[-1] = rooms[-1], rooms[index]

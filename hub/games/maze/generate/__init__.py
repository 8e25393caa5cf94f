"""Carving a maze from a recipe, slowly enough to watch or all at once."""

import random
from collections import deque
from collections.abc import Callable
from itertools import chain, islice

from hub.core.chance import stream
from hub.core.solver import Work
from hub.games.maze.generate import growing, joining, patterns, uniform
from hub.games.maze.generate.carving_grid import FLOOR, WALL, CarvingGrid, Digging
from hub.games.maze.scenario import Algorithm, Recipe

GENERATORS: dict[Algorithm, Callable[[CarvingGrid, random.Random], Digging]] = {
    "backtracker": growing.backtracker,
    "prim": growing.prim,
    "kruskal": joining.kruskal,
    "wilson": uniform.wilson,
    "aldous-broder": uniform.aldous_broder,
    "eller": joining.eller,
    "hunt-and-kill": growing.hunt_and_kill,
    "growing-tree": growing.growing_tree,
    "recursive-division": patterns.recursive_division,
    "sidewinder": patterns.sidewinder,
    "binary-tree": patterns.binary_tree,
}


def carve(recipe: Recipe, seed: int) -> Work[str]:
    """Yields the field as it changes. Returns a grid that runs from corner to corner."""
    field, chance = CarvingGrid(recipe.width, recipe.height), stream(seed, "maze")
    digging = chain(
        GENERATORS[recipe.algorithm](field, chance), _braid(field, chance, recipe.braid)
    )
    while latest := deque(islice(digging, field.pace), maxlen=1):
        field.head = latest[0]
        yield field
    field.tiles[field.room(0, 0)] = ord("S")
    field.tiles[field.room(field.columns - 1, field.rows - 1)] = ord("E")
    return "\n".join(field.drawing()) + "\n"


def _braid(field: CarvingGrid, chance: random.Random, share: float) -> Digging:
    """Open about this share of the dead ends, each into a loop."""
    field.active, tiles, stride = (), field.tiles, field.stride
    for room in field.rooms() if share else ():
        around = tiles[room - stride], tiles[room + stride], tiles[room - 1], tiles[room + 1]
        if around.count(FLOOR) == 1 and chance.random() < share:
            walls = [step for step in field.steps_to(FLOOR, room) if tiles[room + step] == WALL]
            field.dig(room, chance.choice(walls))
            yield room
        elif field.pace > 1:
            yield room

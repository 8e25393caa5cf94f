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
    """Yields the grid as it changes. Returns a grid that runs from corner to corner."""
    grid, chance = CarvingGrid(recipe.width, recipe.height), stream(seed, "maze")
    digging = chain(GENERATORS[recipe.algorithm](grid, chance), _braid(grid, chance, recipe.braid))
    while latest := deque(islice(digging, grid.pace), maxlen=1):
        grid.head = latest[0]
        yield grid
    grid.tiles[grid.room(0, 0)] = ord("S")
    grid.tiles[grid.room(grid.columns - 1, grid.rows - 1)] = ord("E")
    return "\n".join(grid.drawing()) + "\n"


def _braid(grid: CarvingGrid, chance: random.Random, share: float) -> Digging:
    """Open about this share of the dead ends, each into a loop."""
    grid.active, tiles, stride = (), grid.tiles, grid.stride
    for room in grid.rooms() if share else ():
        around = tiles[room - stride], tiles[room + stride], tiles[room - 1], tiles[room + 1]
        if around.count(FLOOR) == 1 and chance.random() < share:
            walls = [step for step in grid.steps_to(FLOOR, room) if tiles[room + step] == WALL]
            grid.dig(room, chance.choice(walls))
            yield room
        elif grid.pace > 1:
            yield room

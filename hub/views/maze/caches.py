"""What the painter keeps between frames, so that a frame costs no more late in a long game."""

from array import array

from hub.games.maze.layout import BACK, Maze

SIGHT = 5
"""Steps that the light reaches along a passage."""
_MOST_RECALLED = 500


class Track:
    """A path as a line on the ground: for each cell, the directions in which it goes on."""

    def __init__(self, maze: Maze) -> None:
        self.links = bytearray(len(maze))
        self.path = array("i")
        self.steps = 0
        self._new_steps = array("i")
        """Those that drew a link, which is far fewer than all of a long walk."""
        self._way_of = {offset: way for way, offset in maze.offsets.items()}

    def follow(self, path: "array[int]", steps: int) -> None:
        """Show the first `steps` of `path`, redrawing only what differs from before."""
        kept = min(steps, self.steps)
        if path is not self.path and path[: kept + 1] != self.path[: kept + 1]:
            kept = 0
        while self._new_steps and self._new_steps[-1] >= kept:
            self._toggle(self._new_steps.pop())
        self.path, self.steps = path, steps
        for step in range(kept, steps):
            if not self.links[path[step]] & self._way_of.get(path[step + 1] - path[step], 0):
                self._new_steps.append(step)
                self._toggle(step)

    def _toggle(self, step: int) -> None:
        here, there = self.path[step], self.path[step + 1]
        if way := self._way_of.get(there - here):  # else a mouse was lifted back to the start
            self.links[here] ^= way
            self.links[there] ^= BACK[way]


class Fog:
    """Fog of war: the tiles in sight now, and those that have ever been."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.lit: set[tuple[int, int]] = set()
        self.known: set[tuple[int, int]] = set()
        self._steps = 0

    def follow(self, path: "array[int]", steps: int) -> None:
        for cell in path[max(self._steps, steps - _MOST_RECALLED) : steps]:
            self.known |= self._light(cell)
        self._steps, self.lit = steps, self._light(path[steps])
        self.known |= self.lit

    def _light(self, source: int) -> set[tuple[int, int]]:
        maze, cells = self.maze, {source}
        for _step in range(SIGHT // 2 if maze.thin else SIGHT):
            cells |= {cell + to for cell in cells for _way, to in maze.openings[maze.ways[cell]]}
        around = (-1, 0, 1)
        return {(x + i, y + j) for x, y in map(maze.tile, cells) for i in around for j in around}


class WallDensity(dict[tuple[int, int, int], int]):
    """`[x, y, size]`: how much of a square of tiles is wall, from 0 to 4."""

    def __init__(self, maze: Maze) -> None:
        self._rows = maze.rows

    @staticmethod
    def shade(walls: float) -> int:
        return round(4 * walls)

    def __missing__(self, square: tuple[int, int, int]) -> int:
        # Two rows stand for the square: one of rooms, and one of the walls between them.
        (x, y, size), rows = square, self._rows
        x, y = max(0, min(x, len(rows[0]) - size)), max(0, min(y, len(rows) - 2))
        sample = "".join(row[x : x + size] for row in rows[y : y + 2])
        self[square] = self.shade(sample.count("#") / len(sample))
        return self[square]

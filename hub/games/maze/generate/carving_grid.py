"""The grid that the generators carve a maze from."""

from collections.abc import Collection, Iterator

from hub.core.geometry import Point
from hub.core.i18n import N_
from hub.core.solver import Description, Thought
from hub.games.maze.layout import pace_for

OUTSIDE, WALL, ROCK, FLOOR = b" #?."
"""`ROCK` is a room that has not been dug yet."""

Digging = Iterator[int]
"""A generator changes the grid, and yields the tile at which it is working."""


class CarvingGrid(Thought):
    """Rooms at odd x and y with walls between them, as a flat array of tiles.

    A margin of `OUTSIDE` lies all round, so that looking two tiles away needs no test of bounds.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.columns, self.rows = (width - 1) // 2, (height - 1) // 2
        self.stride = width + 2
        self.tiles = bytearray([OUTSIDE]) * (self.stride * (height + 2))
        for y in range(2 * self.rows + 1):
            line = bytes([WALL, ROCK if y % 2 else WALL]) * self.columns + bytes([WALL])
            self.tiles[self.tile(0, y) : self.tile(len(line), y)] = line
        self.steps = (-self.stride, self.stride, -1, 1)
        """From a room to the walls around it. Twice as far are the rooms beyond."""
        self.head = self.room(0, 0)
        self.active: Collection[int] = ()
        """The tiles that the generator is working on, such as its stack."""
        self.pace = pace_for(width * height)
        self.effort = 2
        """About how many steps the generator takes for each room."""

    def tile(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x + 1

    def point(self, tile: int) -> Point:
        return tile % self.stride - 1, tile // self.stride - 1

    def room(self, column: int, row: int) -> int:
        return self.tile(2 * column + 1, 2 * row + 1)

    def row_of_rooms(self, row: int) -> range:
        return range(self.room(0, row), self.room(self.columns, row), 2)

    def rooms(self) -> Iterator[int]:
        for row in range(self.rows):
            yield from self.row_of_rooms(row)

    def steps_to(self, kind: int, room: int) -> list[int]:
        """The steps from a room toward its neighbors of this kind."""
        tiles = self.tiles
        return [step for step in self.steps if tiles[room + 2 * step] == kind]

    def dig(self, room: int, step: int) -> int:
        """Open a room, the wall beside it, and the room beyond, which is returned."""
        beyond = room + 2 * step
        self.tiles[room] = self.tiles[room + step] = self.tiles[beyond] = FLOOR
        return beyond

    def drawing(self) -> list[str]:
        """The rows of a grid. An even width or height makes the far wall two thick."""
        text = self.tiles.decode().replace(chr(OUTSIDE), "#").replace(chr(ROCK), "#")
        return [text[self.tile(0, y) : self.tile(self.width, y)] for y in range(self.height)]

    def describe(self) -> Description:
        return Description({N_("Rooms left"): self.tiles.count(ROCK)})

"""A rectangle of floor and walls, whose opposite edges may be joined."""

from dataclasses import dataclass

from hub.core.geometry import STEPS, Point


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    wrap: bool = False
    walls: frozenset[Point] = frozenset()

    def ahead(self, point: Point, move: str) -> Point:
        """One step on. Unless the board wraps, that may be off it."""
        dx, dy = STEPS[move]
        x, y = point[0] + dx, point[1] + dy
        return (x % self.width, y % self.height) if self.wrap else (x, y)

    def is_floor(self, point: Point) -> bool:
        x, y = point
        return 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.walls

    def distance(self, one: Point, other: Point) -> int:
        """Steps between two positions if nothing is in the way."""
        dx, dy = abs(one[0] - other[0]), abs(one[1] - other[1])
        if self.wrap:
            return min(dx, self.width - dx) + min(dy, self.height - dy)
        return dx + dy

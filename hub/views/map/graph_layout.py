"""Lays out a graph, planar or not, as boxes joined by wires that meet only to cross."""

import heapq
import math
import random
from dataclasses import dataclass
from functools import lru_cache

from hub.core.geometry import OPPOSITE, STEPS, Point
from hub.games.map.atlas import Borders

MOST_BOXES = 52
_BEND, _CROSSING, _HUGGING = 3, 7, 1
_ROWS_A_BOX = 3
_SPARE = 1.25
_EFFORT = 90
"""Wires routed in search of the best layout."""

Wire = list[tuple[Point, frozenset[str]]]
"""Each cell, with the two sides by which the wire passes through it."""


@dataclass(frozen=True)
class GraphLayout:
    size: Point
    boxes: list[Point]
    """The left end of each."""
    wires: dict[tuple[int, int], Wire]
    cost: int


def is_drawable(borders: Borders) -> bool:
    return len(borders) <= MOST_BOXES and sum(map(len, borders)) // 2 <= 2.2 * len(borders) + 12


@lru_cache(16)
def lay_out_graph(borders: Borders, box: int, width: int, height: int) -> GraphLayout | None:
    """The layout for boxes of this width, larger than the room if it must be."""
    chance = random.Random(0)
    pairs = [(one, other) for one, near in enumerate(borders) for other in near if one < other]
    tries = max(1, min(6, _EFFORT // max(1, len(pairs))))
    for spare in (_SPARE, 2 * _SPARE):
        size, slots = _slots(math.ceil(len(borders) * spare), box, width, height)
        found = [
            _wired(size, _arranged(borders, slots, chance), box, pairs) for _try in range(tries)
        ]
        if best := min(filter(None, found), key=lambda layout: layout.cost, default=None):
            return best
    return None


def _slots(count: int, box: int, width: int, height: int) -> tuple[Point, list[Point]]:
    """Rows of slots laid like bricks, so that each has six others a straight wire away."""
    pitch = box + 3 + (box + 3) % 2
    most_columns, most_rows = (width + pitch - box) // pitch, (height + 2) // _ROWS_A_BOX
    shapes = [
        (columns, math.ceil(count / (columns - 0.5))) for columns in range(2, max(4, count // 2))
    ]
    columns, rows = min(
        shapes, key=lambda shape: max(shape[0] / max(2, most_columns), shape[1] / max(2, most_rows))
    )
    across = max(pitch, min(pitch + 10, (width - 2 - box) // (columns - 1)))
    down = max(_ROWS_A_BOX, min(5, (height - 3) // max(1, rows - 1)))
    size = (columns - 1) * across + box, (rows - 1) * down + 1
    left, top = _margin(width, size[0]), _margin(height, size[1])
    slots = [
        (left + x * across + y % 2 * across // 2, top + y * down)
        for y in range(rows)
        for x in range(columns - y % 2)
    ]
    return (size[0] + 2 * left, size[1] + 2 * top), slots


def _margin(room: int, need: int) -> int:
    """Space for wires to pass around the outside, unless that alone would make it scroll."""
    return 2 if need > room else min(2, (room - need) // 2)


def _arranged(borders: Borders, slots: list[Point], chance: random.Random) -> list[Point]:
    """Simulated annealing, for short wires. The places beyond the last box are the empty slots."""
    across = slots[1][0] - slots[0][0]
    down = next((y - slots[0][1] for _x, y in slots if y != slots[0][1]), 1)
    even = [(x / across, y / down * 0.87) for x, y in slots]
    strains = [[math.dist(one, other) ** 1.5 for other in even] for one in even]
    places = chance.sample(range(len(slots)), len(slots))
    near = [*borders, *[()] * (len(slots) - len(borders))]

    def length(box: int) -> float:
        row = strains[places[box]]
        return sum([row[places[other]] for other in near[box]])

    steps = 150 * len(borders)
    for step in range(steps):
        one, other = int(chance.random() * len(borders)), int(chance.random() * len(slots))
        before = length(one) + length(other)
        places[one], places[other] = places[other], places[one]
        if length(one) + length(other) - before > 2 * (1 - step / steps) * chance.expovariate(1):
            places[one], places[other] = places[other], places[one]
    return [slots[place] for place in places[: len(borders)]]


def _wired(
    size: Point, boxes: list[Point], box: int, pairs: list[tuple[int, int]]
) -> GraphLayout | None:
    router = _Router(size, boxes, box)
    wires = {}
    for pair in sorted(pairs, key=lambda pair: math.dist(boxes[pair[0]], boxes[pair[1]])):
        if not (wire := router.route(*pair)):
            return None
        wires[pair] = wire
    return GraphLayout(size, boxes, wires, router.cost)


class _Router:
    def __init__(self, size: Point, boxes: list[Point], box: int) -> None:
        self.cost = 0
        self._size, self._boxes, self._box = size, boxes, box
        self._box_at = {(x + dx, y): at for at, (x, y) in enumerate(boxes) for dx in range(box)}
        self._hugging = {(x, y + dy) for x, y in self._box_at for dy in (-1, 1)}
        self._taken: dict[Point, frozenset[str]] = {}

    def route(self, one: int, other: int) -> Wire | None:
        """A* over cells and headings. A wire may cross another only where both run straight."""
        (left, top), (goal_x, goal_y), box = self._boxes[one], self._boxes[other], self._box
        ports = [((left, top), "L"), ((left + box - 1, top), "R")]
        ports += [((left + dx, top), side) for dx in range(box) for side in "UD"]
        queue = [(0, abs(2 * (c[0] - left) - box) // 4, c, side, c, "") for c, side in ports]
        came: dict[tuple[Point, str], tuple[Point, str]] = {}
        while queue:
            _guess, cost, cell, heading, before, was = heapq.heappop(queue)
            if (cell, heading) in came:
                continue
            came[cell, heading] = before, was
            x, y = ahead = cell[0] + STEPS[heading][0], cell[1] + STEPS[heading][1]
            if self._box_at.get(ahead) == other and was:
                self.cost += cost
                return self._lay(came, cell, heading)
            if ahead in self._box_at or not (0 <= x < self._size[0] and 0 <= y < self._size[1]):
                continue
            left_to_go = max(0, goal_x - x, x - goal_x - box + 1) + 2 * abs(goal_y - y)
            for turn, extra in self._ways_on(ahead, heading):
                total = cost + extra
                heapq.heappush(queue, (total + left_to_go, total, ahead, turn, cell, heading))
        return None

    def _ways_on(self, cell: Point, heading: str) -> list[tuple[str, int]]:
        level = heading in "LR"
        step = 1 + (not level) + _HUGGING * (level and cell in self._hugging)
        sideways = "UD" if level else "LR"
        if cell not in self._taken:
            return [(heading, step), (sideways[0], step + _BEND), (sideways[1], step + _BEND)]
        return [(heading, step + _CROSSING)] if self._taken[cell] == frozenset(sideways) else []

    def _lay(self, came: dict[tuple[Point, str], tuple[Point, str]], cell: Point, out: str) -> Wire:
        wire = []
        while cell not in self._box_at:
            before, heading = came[cell, out]
            sides = frozenset((out, OPPOSITE[heading]))
            wire.append((cell, sides))
            self._taken[cell] = self._taken.get(cell, frozenset()) | sides
            cell, out = before, heading
        return wire

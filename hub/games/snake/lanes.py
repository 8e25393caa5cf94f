"""One-way lanes on which a snake cannot be trapped. docs/snake.md gives the argument.

The floor is covered with small rings that all turn the same way. Where two rings run side by side
there is a junction: two cells lead into it, two lead out, and either may go on to either.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from hub.core.geometry import LEFT_OF, RIGHT_OF
from hub.games.snake.board import Board

Links = dict[int, int]
"""The cell that follows each cell. Every cell lies on one loop."""


@dataclass(frozen=True, eq=False)
class Lanes:
    """Bodies and routes are lists of cells, and a body runs from tail to head."""

    board: Board
    along: Links
    """The next cell of the same ring."""
    across: Links
    """The other way out of the junction ahead. Where there is no junction, the same as `along`."""
    spares: dict[int, int]
    """Cells that no ring covers, each with the cell of a ring in whose place it can be visited."""

    def __len__(self) -> int:
        return len(self.along)

    @property
    def can_fill(self) -> bool:
        """Whether one tour takes in the whole floor, but for a spare cell to be eaten last."""
        return len(self) + min(1, len(self.spares)) == len(self.board.floor)

    @cached_property
    def backwards(self) -> "Lanes":
        along, across = ({to: at for at, to in way.items()} for way in (self.along, self.across))
        return Lanes(self.board, along, across, self.spares)

    def place(self, cell: int) -> int:
        """The cell that this one counts as."""
        return self.spares.get(cell, cell)

    def places(self, cells: Sequence[int]) -> list[int]:
        return [self.spares.get(cell, cell) for cell in cells] if self.spares else list(cells)

    def holds(self, body: Sequence[int]) -> bool:
        """Whether a tour of all the lanes runs through this body, which makes it safe."""
        places = self.places(body)
        along, across = self.along, self.across
        return (
            places[-1] in along
            and len(set(places)) == len(places)
            and all(to in (along.get(at), across.get(at)) for at, to in pairwise(places))
            and self.reaches_all(places)
        )

    def reaches_all(self, body: Sequence[int]) -> bool:
        """Whether free cells lead from the head to every free cell."""
        along, across = self.along, self.across
        seen, queue = set(body), [body[-1]]
        for cell in queue:
            if (to := along[cell]) not in seen:
                seen.add(to)
                queue.append(to)
            if (to := across[cell]) not in seen:
                seen.add(to)
                queue.append(to)
        return len(seen) == len(along)

    def way_on(self, body: Sequence[int]) -> list[int]:
        """A route from the head through every free cell it can reach (Hierholzer's algorithm)."""
        along, across = self.along, self.across
        used, stack, finished = set(body), [body[-1]], []
        while stack:
            cell = stack[-1]
            if (to := across[cell]) in used and (to := along[cell]) in used:
                finished.append(stack.pop())
            else:
                used.add(to)
                stack.append(to)
        return finished[-2::-1]


def loops(links: Links) -> Iterator[list[int]]:
    seen: set[int] = set()
    for first in links:
        if first not in seen:
            loop = [first]
            while (cell := links[loop[-1]]) != first:
                loop.append(cell)
            seen.update(loop)
            yield loop


@lru_cache(maxsize=4)
def lanes_of(board: Board) -> Lanes:
    """The lanes that cover most of the board. Awkward walls leave some cells out, or all."""
    left = min(board.points[cell][0] for cell in board.floor) % 2
    top = board.points[board.floor[0]][1] % 2
    tried = []
    for x, y in ((left, top), (1 - left, top), (left, 1 - top), (1 - left, 1 - top)):
        lanes = _lay(board, x, y)
        if lanes.can_fill:
            return lanes
        tried.append(lanes)
    return max(tried, key=lambda lanes: len(lanes) + len(lanes.spares))


def _lay(board: Board, left: int, top: int) -> Lanes:
    along = _blocks(board, left, top)
    _stretch(board, along)
    spares = _spares(board, along)
    across = _junctions(board, along, set(spares.values()))
    return _largest_part(Lanes(board, along, across, spares))


def _blocks(board: Board, left: int, top: int) -> Links:
    """A ring around each 2x2 block of floor."""
    along: Links = {}
    for y in range(top, board.height - 1, 2):
        for x in range(left, board.width - 1, 2):
            ring = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y), (x, y)]
            if board.walls.isdisjoint(ring):
                along.update(pairwise(map(board.cell, ring)))
    return along


def _beside(board: Board, cell: int, to: int) -> Iterator[tuple[int, int]]:
    """The pairs of floor cells on either side of a step."""
    heading = board.move(cell, to)
    for side in (RIGHT_OF[heading], LEFT_OF[heading]):
        if side in board.exits[cell] and side in board.exits[to]:
            yield board.exits[cell][side], board.exits[to][side]


def _stretch(board: Board, along: Links) -> None:
    """Bend the rings out over pairs of uncovered cells, as along the last row of an odd side."""
    queue = deque(along)
    while queue and len(along) < len(board.floor) - 1:
        cell = queue.popleft()
        to = along[cell]
        for first, second in _beside(board, cell, to):
            if first not in along and second not in along:
                along.update(pairwise((cell, first, second, to)))
                queue += (cell, first, second)
                break


def _spares(board: Board, along: Links) -> dict[int, int]:
    """Where a ring turns a corner, the cell across from the corner would do as well."""
    spares: dict[int, int] = {}
    taken: set[int] = set()
    for cell in board.floor:
        if cell in along:
            continue
        neighbors = board.exits[cell].values()
        for before in filter(along.__contains__, neighbors):
            corner = along[before]
            if along[corner] in neighbors and taken.isdisjoint((before, corner, along[corner])):
                spares[cell] = corner
                taken.add(corner)
                break
    return spares


def _junctions(board: Board, along: Links, fixed: set[int]) -> Links:
    """Pair each step with the opposite step beside it. Steps in and out of `fixed` stay single."""
    ring = {cell: number for number, loop in enumerate(loops(along)) for cell in loop}
    single = {cell for cell, to in along.items() if cell not in fixed and to not in fixed}
    across = dict(along)
    for cell, to in along.items():
        if cell not in single:
            continue
        for there, twin in _beside(board, cell, to):
            if twin in single and along[twin] == there and ring[twin] != ring[cell]:
                across[cell], across[twin] = there, to
                single -= {cell, twin}
                break
    return across


def _largest_part(lanes: Lanes) -> Lanes:
    """Without the rings that no junction joins to the rest."""
    unseen = set(lanes.along)
    largest: list[int] = []
    for cell in lanes.along:
        if cell in unseen:
            part = [cell, *lanes.way_on([cell])]
            unseen.difference_update(part)
            largest = max(largest, part, key=len)
    along, across = ({at: way[at] for at in sorted(largest)} for way in (lanes.along, lanes.across))
    spares = {cell: place for cell, place in lanes.spares.items() if place in along}
    return Lanes(lanes.board, along, across, spares)

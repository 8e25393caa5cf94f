"""A beam search for moves that keep the tail in reach and the free cells together."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from hub.games.snake.solvers.bitboard import CellBits
from hub.games.snake.solvers.position import Position


@dataclass(slots=True)
class Branch:
    """The snake after some moves, none of them a meal."""

    body: str
    """From tail to head, a character for each cell."""
    free: int
    """Apples included."""
    cost: float = 0
    reaches_tail: bool = False
    before: "Branch | None" = None

    @property
    def head(self) -> int:
        return ord(self.body[-1])

    def route(self) -> list[int]:
        cells, branch = [], self
        while branch.before:
            cells.append(branch.head)
            branch = branch.before
        return cells[::-1]


class CompactSearch:
    """Each `deepen` replaces the `beam` with the best branches that are one step longer."""

    def __init__(
        self, position: Position, width: int, chance: random.Random, pull: Sequence[float] = ()
    ) -> None:
        """`pull` is an extra cost for each cell that the head may be on."""
        self.bits = bits = CellBits(position.board)
        self._position, self._width, self._chance, self._pull = position, width, chance, pull
        self._portals = bits.of(cell for cell, to in position.apples.items() if to != cell)
        root = Branch("".join(map(chr, position.body)), bits.floor & ~bits.of(position.body))
        root.reaches_tail = self._reaches_tail(root)
        self.beam, self.depth = [root], 0

    def deepen(self) -> bool:
        """False, and no change, if every branch ends here."""
        longer: dict[tuple[int, str, str], Branch] = {}
        for branch in self.beam:
            for child in self._children(branch):
                longer.setdefault((child.free, child.body[0], child.body[-1]), child)
        safe, risky = list[Branch](), list[Branch]()
        for child in sorted(longer.values(), key=attrgetter("cost")):
            child.reaches_tail = self._reaches_tail(child)
            (safe if child.reaches_tail else risky).append(child)
            if len(safe) == self._width:
                break
        if longer:
            self.beam, self.depth = (safe + risky)[: self._width], self.depth + 1
        return bool(longer)

    def position_at(self, branch: Branch) -> Position:
        body = list(map(ord, branch.body))
        return replace(self._position, body=body, steps=self._position.steps + self.depth)

    def _children(self, branch: Branch) -> list[Branch]:
        position, body, children = self._position, branch.body, []
        vacated = branch.free | 1 << ord(body[0])
        enterable = branch.free if position.solid_tail or len(body) <= 2 else vacated
        for to in position.board.exits[ord(body[-1])].values():
            if enterable >> to & 1 and to not in position.apples:
                moved = body[1:] + chr(to)
                # Chance breaks ties, so that the snake does not repeat one lap for ever.
                cost = self.bits.raggedness(vacated | 1 << ord(moved[0])) + self._chance.random()
                cost += self._pull[to] if self._pull else 0
                children.append(Branch(moved, vacated ^ 1 << to, cost, before=branch))
        return children

    def _reaches_tail(self, branch: Branch) -> bool:
        """By free cells alone, so that apples which fall on the way cannot close it."""
        head, tail = 1 << branch.head, 1 << ord(branch.body[0])
        free = branch.free & ~self._portals
        if self._position.solid_tail or len(branch.body) <= 2:
            up, down, left, right = self.bits.shifts(head)
            head = (up | down | left | right) & free
        return bool(self.bits.flood(head, free | tail, tail) & tail)

"""Walking with a hand on the wall, with no map and no memory of the way."""

import random
from collections.abc import Iterator, Mapping

from hub.core.geometry import LEFT_OF, RIGHT_OF
from hub.core.i18n import N_, _
from hub.core.solver import Description, Solving
from hub.core.state import Move, Outcome, Status
from hub.games.maze.layout import WAY_OF
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.search import ORIGIN, MazeSearch, no_way_out


class Walker(MazeSearch):
    def __init__(self, view: MazeView) -> None:
        super().__init__(view, ("visited",))
        self.entered_by[self.head] = ORIGIN
        self.turns: int | None = None
        """Pledge's count: quarter turns to the right, less those to the left."""

    def branch(self) -> Iterator[int]:
        return iter(())

    def describe(self) -> Description:
        counts, marks, facts = super().describe()
        turns = {} if self.turns is None else {N_("Turns"): self.turns}
        return Description({**counts, **turns}, marks, facts)

    def can_go(self, move: Move) -> bool:
        return bool(self.maze.ways[self.head] & WAY_OF[move])

    def go(self, move: Move) -> Move:
        self.head += self.maze.offsets[WAY_OF[move]]
        self.entered_by[self.head] = WAY_OF[move]
        return move

    def along_wall(
        self, heading: Move, hand: Mapping[Move, Move], away: Mapping[Move, Move]
    ) -> tuple[Move, int]:
        """The open way nearest to the hand, and how many quarter turns away from it that is."""
        heading, turns = hand[heading], -1
        while not self.can_go(heading):
            heading, turns = away[heading], turns + 1
        return heading, turns


def left_hand(view: MazeView, chance: random.Random) -> Solving:
    return _follow(view, LEFT_OF, RIGHT_OF)


def right_hand(view: MazeView, chance: random.Random) -> Solving:
    return _follow(view, RIGHT_OF, LEFT_OF)


def _follow(view: MazeView, hand: Mapping[Move, Move], away: Mapping[Move, Move]) -> Solving:
    walker = Walker(view)
    yield walker
    if not view.legal_moves():
        return no_way_out()
    while len(view.legal_moves()) == len(WAY_OF):  # First find a wall to touch.
        yield walker.go("U")
    heading = next(move for move in "URDL" if not walker.can_go(hand[move]))
    first = None
    while True:
        heading, _turns = walker.along_wall(heading, hand, away)
        # A wall is a closed loop, so the first step to be repeated is the first that was made.
        if (walker.head, heading) == first:
            return _circling()
        first = first or (walker.head, heading)
        yield walker.go(heading)


def pledge(view: MazeView, chance: random.Random) -> Solving:
    """Go straight on; at a wall, follow it until the turns made add up to nothing."""
    walker, course = Walker(view), _course(view)
    walker.turns = 0
    yield walker
    if not view.legal_moves():
        return no_way_out()
    walls_met = set()
    while True:
        while walker.can_go(course):
            yield walker.go(course)
        if walker.head in walls_met:
            return _circling()
        walls_met.add(walker.head)
        heading, turns = walker.along_wall(RIGHT_OF[course], LEFT_OF, RIGHT_OF)
        first = walker.head, heading
        walker.turns = turns_at_first = turns + 1
        while walker.turns:
            yield walker.go(heading)
            heading, turns = walker.along_wall(heading, LEFT_OF, RIGHT_OF)
            walker.turns += turns
            # A lap round an island unwinds the count. A lap inside a wall only winds it up.
            if (walker.head, heading) == first and walker.turns >= turns_at_first:
                return _circling()


def _course(view: MazeView) -> Move:
    """The direction in which the first exit mostly lies."""
    (x, y), (exit_x, exit_y) = view.position, view.maze.point(next(view.maze.exits()))
    leads = {"U": y - exit_y, "D": exit_y - y, "L": x - exit_x, "R": exit_x - x}
    return max(leads, key=leads.__getitem__)


def _circling() -> Outcome:
    message = _("It is going round in circles: the same cell with the same heading, twice.")
    return Outcome(Status.FAILED, message)

"""What the maze solvers share: the thought that they show, and the walk along a found route."""

from collections.abc import Callable, Collection, Iterator

from hub.core.i18n import N_, _
from hub.core.solver import Description, Solving, Thought, Work
from hub.core.state import Outcome, Status
from hub.games.maze.layout import MOVE_OF, Maze
from hub.games.maze.rules import MazeView
from hub.games.maze.solvers.narrator import Narrator

ORIGIN = 16
"""The mark of a cell that the search did not enter from anywhere."""
CELLS_A_TURN = 2000
"""Cells to handle between two yields: about a millisecond of work."""
SEARCH_MARKS = N_("visited"), N_("frontier"), N_("trying"), N_("route")


class MazeSearch(Thought):
    """The live arrays of a maze solver. One object serves a whole run, so yielding it is free."""

    def __init__(self, view: MazeView, marks: tuple[str, ...] = SEARCH_MARKS) -> None:
        self.marks = marks
        self.maze: Maze = view.maze
        self.origin = self.head = view.maze.cell(view.position)
        self.entered_by = bytearray(len(view.maze))
        """For each cell reached, the direction in which it was first entered."""
        self.flagged = bytearray(len(view.maze))
        """1 for each cell that has the last of `marks`, which is particular to the algorithm."""
        self.frontier: Callable[[], Collection[int]] = tuple
        """The cells that wait to be examined."""
        self.route = ""
        """The moves decided on, from `origin`."""

    def branch(self) -> Iterator[int]:
        """The cells from the current one back to where the search began."""
        cell, offsets = self.head, self.maze.offsets
        yield cell
        while self.entered_by[cell] in offsets:
            cell -= offsets[self.entered_by[cell]]
            yield cell

    def visited(self) -> int:
        waiting = sum(self.entered_by[cell] > 0 for cell in self.frontier())
        return len(self.entered_by) - self.entered_by.count(0) - waiting

    def mark(self, cell: int) -> str | None:
        """Which of `marks` a cell has, if it is not on the frontier."""
        return (
            self.marks[-1] if self.flagged[cell] else "visited" if self.entered_by[cell] else None
        )

    def describe(self) -> Description:
        counts = {N_("Visited"): (visited := self.visited())}
        if "frontier" in self.marks:
            counts[N_("Frontier")] = len(self.frontier())
        if self.route:
            counts[N_("Route")] = len(self.route)
        return Description(counts, self.marks, {"visited": visited})


def no_way_out() -> Outcome:
    return Outcome(Status.UNSOLVABLE, _("There is no way out: no exit can be reached."))


def route_to(maze: Maze, entered_by: bytearray, cell: int) -> Work[str]:
    """The moves that led from an `ORIGIN` to `cell`."""
    offsets, ways = maze.offsets, bytearray()
    while True:
        for _step in range(5 * CELLS_A_TURN):
            way = entered_by[cell]
            if way == ORIGIN:
                return ways[::-1].decode().translate(MOVE_OF)
            ways.append(way)
            cell -= offsets[way]
        yield None


def walk(search: MazeSearch, searching: Work[int | None], narrator: Narrator | None) -> Solving:
    """Search for an exit. Then show the route to it and walk that, or say that there is none."""
    goal = yield from searching
    if goal is None:
        yield search
        return no_way_out()
    search.head = goal
    if narrator:
        narrator.found()
    route = yield from route_to(search.maze, search.entered_by, goal)
    return (yield from walk_route(search, route, narrator))


def walk_route(search: MazeSearch, route: str, narrator: Narrator | None) -> Solving:
    if narrator:
        yield from narrator.trace(search.origin, route)
    search.route = route
    yield search
    yield from search.route
    return None

"""The moves of a micromouse, whose run goes on after it has reached an exit.

`~U` is a step that does not end the game, `reset` lifts the mouse back to the start, and
`stop:41.5` ends the game with that contest score.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hub.core.state import Move
from hub.games.maze.layout import Maze

PASSING = "~"
RESET = "reset"
STOP = "stop:"
CONTEST_MOVE = re.compile(r"~[UDLR]|reset|stop:[0-9]{1,12}(\.[0-9]{1,6})?")


class Arrivals(NamedTuple):
    """When a mouse reached an exit, in steps."""

    first: int
    latest: int
    best_run: int
    best_cost: int
    score: float | None = None

    def fields(self) -> dict[str, float | None]:
        """For the JSON result."""
        return {"first_arrival": self.first, "best_run": self.best_run, "contest_score": self.score}


def arrived(before: Arrivals | None, maze: Maze, path: Sequence[int], steps: int) -> Arrivals:
    """Count an arrival at `path[steps]`. It ends a run if the start came after the last one."""
    since = reversed(range(before.latest if before else 0, steps))
    began = next((step for step in since if path[step] == maze.start), None)
    runs = [(before.best_run, before.best_cost)] if before else []
    if began is not None:
        runs.append((steps - began, sum(maze.costs[cell] for cell in path[began + 1 : steps + 1])))
    return Arrivals(before.first if before else steps, steps, *min(runs))


def directions(moves: Iterable[Move]) -> str:
    """A letter for each step among these moves."""
    return re.sub("[^UDLR]+", "", "".join(moves))

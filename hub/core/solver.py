"""What a solver is: a plain generator of moves and thoughts."""

from __future__ import annotations

import random
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from hub.core.state import Move, Outcome

if TYPE_CHECKING:
    from hub.core.match import AnyMatch

T = TypeVar("T")


class Thought:
    """What a solver is looking at. Each game has its own kinds, which its painter can draw.

    A solver may yield one thought again and again, changed in place, to spare a hot loop.
    """

    def counts(self) -> Mapping[str, int | str]:
        """Figures to show beside the board, by their translated labels."""
        return {}

    def facts(self) -> Mapping[str, Any]:
        """Fields to add to the JSON result."""
        return {}


Step = Move | Thought | None
"""`None` only gives the caller a turn. A solver yields something every few milliseconds."""

Solving = Generator[Step, None, Outcome | None]
"""A solver that stops before the game has ended returns the reason, or `PLAYING` if its job is
done and the game goes on."""

Work = Generator[Thought | None, None, T]
"""A search that makes no moves, can be paused like a solver, and returns a `T`."""


class OutOfTime(Exception):
    """Thrown into a solver when its budget is spent. It may catch this to play its best answer."""


@dataclass(frozen=True)
class Attempt:
    """A solver at work on one match."""

    steps: Solving
    clock: Callable[[], float] = perf_counter
    """Read before and after each step. A solver in another process keeps its own time."""
    place: Callable[[], str] = str
    """For a user's solver, the `file:line` that it has got to."""


@dataclass(frozen=True)
class Solver:
    name: str
    summary: str
    """How it thinks and what it promises, in a sentence marked with `N_`."""
    solve: Callable[[Any, random.Random], Solving]
    """Takes `State.view()` of any unfinished position, and its own source of chance."""

    def begin(self, match: AnyMatch, chance: random.Random) -> Attempt:
        return Attempt(self.solve(match.state.view(), chance))


def finish(work: Generator[Any, None, T]) -> T:
    """Run a generator to its end, unwatched."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result

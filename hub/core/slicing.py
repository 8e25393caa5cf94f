"""Running a long search a little at a time."""

from collections.abc import Generator, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class SlicedWork(Generic[T]):
    """A generator that is advanced in slices. `result` is its return value, once it is `done`."""

    def __init__(self, work: Generator[object, None, T]) -> None:
        self._work = work
        self.done = False
        self.result: T | None = None

    def advance(self, turns: Iterable[object]) -> None:
        """Take a step for each turn: `range(n)` in a painter, `time_slice()` in the app."""
        try:
            for _turn in () if self.done else turns:
                next(self._work)
        except StopIteration as end:
            self.done, self.result = True, end.value

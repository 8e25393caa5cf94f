"""Keys and clicks that arrive while a search has the board. They act once it has answered."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

MOST_KEPT = 64


class _Input(NamedTuple):
    name: str
    run: Callable[[], object]


class QueuedInput:
    def __init__(self, is_heard: Callable[[], bool]) -> None:
        """`is_heard` tells whether the game takes keys at this moment."""
        self._is_heard = is_heard
        self._waiting: deque[_Input] = deque()
        self.releasing = False

    def keep(self, name: str, run: Callable[[], object]) -> None:
        if len(self._waiting) < MOST_KEPT:
            self._waiting.append(_Input(name, run))

    def clear(self) -> None:
        self._waiting.clear()

    def release(self) -> None:
        """In order, until one of them starts another search."""
        if self.releasing:
            return
        self.releasing = True
        try:
            while self._waiting and self._is_heard():
                name, run = self._waiting.popleft()
                run()
                # A held key would otherwise start the same search over and over.
                while not self._is_heard() and self._waiting and self._waiting[0].name == name:
                    self._waiting.popleft()
        finally:
            self.releasing = False

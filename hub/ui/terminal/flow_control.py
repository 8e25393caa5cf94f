"""Flow control: measuring how much output is still on its way to the terminal.

SSH holds megabytes before a write blocks, which is minutes of a slow link. So the hub asks the
terminal for its status after each kilobyte: an answer means that all before it has been shown.
"""

import re
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

QUESTION, ANSWER = b"\x1b[5n", "\x1b[0n"
RESYNC, _RESYNC_ANSWER = b"\x1b[c", re.compile(r"\x1b\[\?[\d;]*c")
"""A device attributes query. Its answer settles those whose answers were lost."""
SPACING = 1024
SLACK = 0.25
"""Seconds that output may queue, beyond the link's own lag."""
MAX_WINDOW = 256 * 1024
RESYNC_AFTER = 2.0


class _Question(NamedTuple):
    time: float
    sent: int


class FlowControl:
    def __init__(self, send: Callable[[bytes], object], clock: Callable[[], float] = monotonic):
        self._send, self._clock = send, clock
        self._open: deque[_Question] = deque()
        self._sent = self._asked = self._shown = 0
        self._window = 16.0 * SPACING
        self._resynced_at = 0.0
        self.lag: float | None = None
        """The quickest answer so far. A terminal that never answers is asked only once."""

    @property
    def settled(self) -> bool:
        return self.lag is None or not self._open

    def ask(self) -> None:
        self._open.append(_Question(self._clock(), self._sent))
        self._asked = self._sent
        self._send(QUESTION)

    def sent(self, size: int) -> None:
        self._sent += size
        if self.lag is not None and self._sent - self._asked >= SPACING:
            self.ask()

    def take_answer(self, sequence: str) -> bool:
        """Whether this input was an answer, and so is no key."""
        if sequence == ANSWER:
            if self._open:
                self._answered(self._open.popleft())
            self.sent(0)
            return True
        if _RESYNC_ANSWER.fullmatch(sequence):
            while self._open and self._open[0].time <= self._resynced_at:
                self._shown = self._open.popleft().sent
            return True
        return False

    def backed_up(self) -> bool:
        if self.lag is None or not self._open:
            return False
        now, oldest = self._clock(), self._open[0].time
        if now - max(oldest, self._resynced_at) > self.lag + RESYNC_AFTER:
            self._resynced_at = now
            self._send(RESYNC)
        return now - oldest > self.lag + SLACK or self._sent - self._shown > self._window

    def _answered(self, question: _Question) -> None:
        """As in TCP, what may be under way shrinks fast when it queues, and grows slowly."""
        delay = self._clock() - question.time
        self.lag = delay if self.lag is None else min(self.lag, delay)
        if delay > self.lag + SLACK:
            self._window = max(SPACING, min(self._window, self._sent - self._shown) / 2)
        else:
            self._window = min(MAX_WINDOW, self._window + (question.sent - self._shown) / 4)
        self._shown = question.sent

"""Writing to a terminal without ever waiting for it."""

import os
import select
import threading
from collections import deque
from time import monotonic

CHUNK = 4096
THREAD_DELAY = 0.02
"""Seconds within which the thread has had its turn, so that any further delay is the terminal's."""


class OutputBuffer:
    """A thread does the blocking: a non-blocking terminal would be so for the shell too."""

    def __init__(self, fd: int) -> None:
        self._fd = fd
        self._chunks: deque[bytes] = deque()
        self._change = threading.Condition()
        self.waiting = 0
        """Bytes that the terminal has not taken yet."""
        self._waiting_since = 0.0
        threading.Thread(target=self._deliver, name="output", daemon=True).start()

    @property
    def overdue(self) -> int:
        """`waiting`, once the terminal has had time to take it."""
        return self.waiting if monotonic() - self._waiting_since > THREAD_DELAY else 0

    def put(self, data: bytes) -> None:
        with self._change:
            if not self.waiting:
                self._waiting_since = monotonic()
            self._chunks.extend(data[at : at + CHUNK] for at in range(0, len(data), CHUNK))
            self.waiting += len(data)
            self._change.notify_all()

    def drain(self, seconds: float) -> bool:
        with self._change:
            return self._change.wait_for(lambda: not self.waiting, seconds)

    def discard(self) -> None:
        with self._change:
            self.waiting -= sum(map(len, self._chunks))
            self._chunks.clear()

    def _deliver(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self._chunks)
                chunk = self._chunks.popleft()
                while self._chunks and len(chunk) + len(self._chunks[0]) <= CHUNK:
                    chunk += self._chunks.popleft()
            self._write(chunk)
            with self._change:
                self.waiting -= len(chunk)
                self._change.notify_all()

    def _write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self._fd, data) :]
            except BlockingIOError:  # an earlier program left the terminal non-blocking
                select.select([], [self._fd], [])
            except OSError:
                return  # The terminal is gone. Whoever reads it hears of that too.

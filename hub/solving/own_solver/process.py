"""The pipe to a child process. Its methods yield instead of blocking."""

import json
import os
import re
import selectors
import signal
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import hub

POLL_SECONDS = 0.001
GRACE = 10.0
"""The child keeps its own time limits. This much later, it is killed whatever it does."""
EXIT_SECONDS = 0.2

_REPLY = re.compile(r'\["[a-z]+", ".*", \d+, [-+.\de]+\]')
_START = (
    f"import sys; sys.path.append({str(Path(hub.__file__).parent.parent)!r}); "
    "from hub.solving.own_solver.child import main; main()"
)


class ChildReply(NamedTuple):
    kind: str
    text: str = ""
    line: int = 0
    seconds: float = 0.0


class Process:
    def __init__(self, path: Path, shows_prints: bool) -> None:
        self._path = path
        self._channel, theirs = socket.socketpair()
        prints = 2 if shows_prints else subprocess.DEVNULL
        with theirs:
            # -P keeps a stray random.py in the working folder from standing in for the real one.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", _START, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=prints,
                stderr=prints,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"PYTHONHASHSEED": "0"},  # sets of strings keep one order
                start_new_session=True,
            )
        self._channel.setblocking(False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._channel, selectors.EVENT_READ)
        self._replies: deque[str] = deque()
        self._crash_report: list[str] = []
        self._unfinished = ""
        self._ended = False

    def send(self, message: object) -> Generator[None, None, None]:
        """Yields while the child is slow to read."""
        unsent = memoryview(f"{json.dumps(message)}\n".encode())
        while unsent := self._write(unsent):
            self._read()
            yield None

    def receive(self, seconds: float) -> Generator[None, None, ChildReply]:
        """Yields while it waits. If the child dies or runs out of time, the reply says so."""
        deadline = monotonic() + seconds + GRACE
        while not self._replies:
            # A process that the solver has forked may hold the channel open after its death.
            gone = self._ended or self._child.poll() is not None
            if self._read():
                continue
            if gone:
                return self._cause_of_death()
            if monotonic() > deadline:
                return ChildReply("hung", line=self.interrupt())
            yield None
        return ChildReply(*json.loads(self._replies.popleft()))

    def interrupt(self) -> int:
        """End the child, and return the line of the user's file that it was on, or 0."""
        self._child.send_signal(signal.SIGALRM)
        return self._cause_of_death().line

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.communicate()
        self._selector.close()
        self._channel.close()

    def _write(self, data: memoryview) -> memoryview:
        """Returns what is left. The death of the child is for `_read` to find."""
        try:
            return data[self._channel.send(data) :]
        except BlockingIOError:
            return data
        except OSError:
            return data[:0]

    def _read(self) -> bool:
        """Whether any bytes came within `POLL_SECONDS`."""
        if not self._selector.select(POLL_SECONDS):
            return False
        try:
            data = self._channel.recv(1 << 16)
        except OSError:
            data = b""
        self._ended = not data
        *lines, self._unfinished = (self._unfinished + data.decode("ascii", "replace")).split("\n")
        for line in lines:
            (self._replies if _REPLY.fullmatch(line) else self._crash_report).append(line)
        return bool(data)

    def _cause_of_death(self) -> ChildReply:
        deadline = monotonic() + EXIT_SECONDS
        while not self._ended and monotonic() < deadline:
            self._read()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(EXIT_SECONDS)
        # faulthandler lists the innermost frame first, with escapes for all but ASCII.
        name = re.escape(str(self._path).encode("ascii", "backslashreplace").decode())
        stack = "\n".join(self._crash_report).rpartition("Current thread")[2]
        frame = re.search(rf'File "{name}", line (\d+)', stack)
        line, code = int(frame[1]) if frame else 0, self._child.returncode or 0
        if code == -signal.SIGALRM:
            return ChildReply("hung", line=line)
        return ChildReply(
            "crashed", str(signal.strsignal(-code)) if code < 0 else f"exit {code}", line
        )

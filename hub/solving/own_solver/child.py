"""The child process: it loads a user's file, and sends the hub each move as it is made.

Both sides send lines of JSON. The child plays each move on its own copy of the view, and waits for
the hub only when the copy cannot follow, as when an apple is eaten. That makes a long game quick.
"""

import faulthandler
import inspect
import json
import os
import pkgutil
import random
import reprlib
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from hub.core.errors import HubError
from hub.core.view import Fields, View

LONGEST_TEXT = 200


class Job(NamedTuple):
    path: str
    source: str
    seconds_to_load: float
    seconds_a_move: float = 0
    view: tuple[str, Fields] | None = None
    """Its class, as `module:name`, and its fields. `None` only checks that the file loads."""
    random_seed: int = 0


class Fault(Exception):
    """Its arguments are the kind, the text and the line of a reply."""


class SolverChild:
    def __init__(self, channel: socket.socket) -> None:
        self._channel, self._inbox = channel, channel.makefile("rb")
        self._job = Job(*self._receive())

    def serve(self) -> None:
        try:
            solve = self._load()
            self._reply("ready", "", self._line_of(solve))
            if self._job.view:
                kind, fields = self._job.view
                self._play(solve, pkgutil.resolve_name(kind).from_json(fields))
        except Fault as fault:
            self._reply(*fault.args)
        except SystemExit as error:
            self._reply("exited", "", self._line_in(error))
        except BaseException as error:
            self._report(error)

    def _load(self) -> Callable[[object], object]:
        job, path = self._job, Path(self._job.path)
        sys.argv = [job.path]
        sys.path.insert(0, str(path.parent))
        sys.dont_write_bytecode = True
        random.seed(job.random_seed)
        module = sys.modules["__solver__"] = ModuleType("__solver__")
        module.__file__ = job.path
        signal.setitimer(signal.ITIMER_REAL, job.seconds_to_load)
        exec(compile(job.source, job.path, "exec"), vars(module))
        signal.setitimer(signal.ITIMER_REAL, 0)
        solve: Callable[[object], object] | None = getattr(module, "solve", None)
        if not callable(solve):
            raise Fault("missing", "", 0)
        try:
            inspect.signature(solve).bind(None)
        except (TypeError, ValueError):
            raise Fault("signature", "", self._line_of(solve)) from None
        return solve

    def _play(self, solve: Callable[[object], object], view: View) -> None:
        moves, line = None, self._line_of(solve)
        while True:
            signal.setitimer(signal.ITIMER_REAL, self._job.seconds_a_move)
            began = perf_counter()
            moves = moves or self._start(solve, view)
            try:
                move = next(moves)
            except StopIteration as end:
                kind = "ended" if end.value is None else "returned"
                raise Fault(kind, reprlib.repr(end.value), line) from None
            seconds = perf_counter() - began
            signal.setitimer(signal.ITIMER_REAL, 0)
            line = self._line_of_yield(moves) or line
            if not isinstance(move, str):
                raise Fault("type", reprlib.repr(move), line)
            try:
                followed = view.follow(move[:LONGEST_TEXT])
            except HubError:
                followed = False
            self._reply("move" if followed else "waiting", move, line, seconds)
            if not followed:
                view.update(self._receive())

    def _receive(self) -> Any:
        return json.loads(self._inbox.readline())

    def _start(self, solve: Callable[[object], object], view: View) -> Iterator[Any]:
        moves = solve(view)
        if inspect.iscoroutine(moves) or inspect.isasyncgen(moves):
            raise Fault("signature", "", self._line_of(solve))
        if not isinstance(moves, Iterator):
            raise Fault("returned", reprlib.repr(moves), self._line_of(solve))
        return moves

    def _report(self, error: BaseException) -> None:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        if isinstance(error, SyntaxError) and error.filename == self._job.path:
            self._reply("syntax", error.msg, error.lineno or 0)
        else:
            # From Python 3.12 on, this rendering of the last line adds "Did you mean ...?".
            summary = traceback.TracebackException(type(error), error, frames, limit=0)
            last = [line for line in summary.format_exception_only() if not line.startswith(" ")]
            self._reply("raised", last[0].strip(), self._line_in(error))

    def _reply(self, kind: str, text: str, line: int, seconds: float = 0) -> None:
        reply = json.dumps([kind, text[:LONGEST_TEXT], line, seconds])
        self._channel.sendall(f"{reply}\n".encode())

    def _line_of(self, function: object) -> int:
        code = getattr(function, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == self._job.path else 0

    def _line_in(self, error: BaseException) -> int:
        """The innermost line of the user's own file, rather than of a library that it called."""
        frames = traceback.walk_tb(error.__traceback__)
        own = [line for frame, line in frames if frame.f_code.co_filename == self._job.path]
        return own[-1] if own else 0

    def _line_of_yield(self, moves: Any) -> int:
        line = 0
        while frame := getattr(moves, "gi_frame", None):
            if frame.f_code.co_filename == self._job.path:
                line = frame.f_lineno
            moves = moves.gi_yieldfrom
        return line


def _kill_group() -> NoReturn:
    """The process leads its own group, so whatever the solver has started goes with it."""
    os.killpg(os.getpid(), signal.SIGKILL)
    raise SystemExit


def _exit_with_the_hub(pipe: int) -> None:
    """The hub never writes to this pipe. It closes when the hub ends, however that happens."""
    os.read(pipe, 1)
    _kill_group()


def main() -> None:
    channel = socket.socket(fileno=int(sys.argv[1]))
    channel.set_inheritable(False)
    threading.Thread(target=_exit_with_the_hub, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # A crash, or the alarm of a move that takes too long, writes the stack and ends the process.
    # This works even inside a C function, where a handler written in Python would never run.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    faulthandler.enable(channel.fileno())
    faulthandler.register(signal.SIGALRM, channel.fileno(), chain=True)
    with suppress(EOFError, OSError, json.JSONDecodeError):
        SolverChild(channel).serve()
    _kill_group()

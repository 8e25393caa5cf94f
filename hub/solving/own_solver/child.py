"""The child process: it loads a user's file, and sends the hub each move as it is made.

The hub sends pickles: an `Order`, and then the `Mirror`'s news whenever chance has played a part.
The answers are lines of JSON, which run no code in the hub: `[kind, text, line, seconds]`.
"""

import faulthandler
import inspect
import json
import os
import pickle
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
from hub.core.state import Move, State
from hub.solving.own_solver.mirror import Mirror

LONGEST_TEXT = 200


class Order(NamedTuple):
    path: str
    source: str
    seconds_to_load: float
    seconds_a_move: float = 0
    mirror: Mirror | None = None
    """`None` only checks that the file loads."""
    chance: int = 0


class Fault(Exception):
    """Its arguments are the kind, the text and the line of an answer."""


class SolverChild:
    def __init__(self, channel: socket.socket) -> None:
        self._channel, self._inbox = channel, channel.makefile("rb")
        self._order: Order = pickle.load(self._inbox)

    def serve(self) -> None:
        try:
            solve = self._load()
            self._answer("ready", "", self._line_of(solve))
            if self._order.mirror:
                self._play(solve, self._order.mirror)
        except Fault as fault:
            self._answer(*fault.args)
        except SystemExit as error:
            self._answer("exited", "", self._line_in(error))
        except BaseException as error:
            self._explain(error)

    def _load(self) -> Callable[[object], object]:
        order, path = self._order, Path(self._order.path)
        sys.argv = [order.path]
        sys.path.insert(0, str(path.parent))
        sys.dont_write_bytecode = True
        random.seed(order.chance)
        module = sys.modules["__solver__"] = ModuleType("__solver__")
        module.__file__ = order.path
        signal.setitimer(signal.ITIMER_REAL, order.seconds_to_load)
        exec(compile(order.source, order.path, "exec"), vars(module))
        signal.setitimer(signal.ITIMER_REAL, 0)
        solve: Callable[[object], object] | None = getattr(module, "solve", None)
        if not callable(solve):
            raise Fault("missing", "", 0)
        try:
            inspect.signature(solve).bind(None)
        except (TypeError, ValueError):
            raise Fault("signature", "", self._line_of(solve)) from None
        return solve

    def _play(self, solve: Callable[[object], object], mirror: Mirror) -> None:
        moves, line = None, self._line_of(solve)
        while True:
            signal.setitimer(signal.ITIMER_REAL, self._order.seconds_a_move)
            began = perf_counter()
            moves = moves or self._start(solve, mirror.state)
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
            self._answer("move", move, line, seconds)
            if not self._follow(mirror, move[:LONGEST_TEXT]):
                return

    def _follow(self, mirror: Mirror, move: Move) -> bool:
        """Whether the game goes on. Not waiting for the hub's word makes a long game quick."""
        try:
            drew = mirror.play(move)
        except HubError:
            return False
        if drew:
            mirror.learn(pickle.load(self._inbox))
        return mirror.state.outcome is None

    def _start(self, solve: Callable[[object], object], state: State) -> Iterator[Any]:
        moves = solve(state.view())
        if inspect.iscoroutine(moves) or inspect.isasyncgen(moves):
            raise Fault("signature", "", self._line_of(solve))
        if not isinstance(moves, Iterator):
            raise Fault("returned", reprlib.repr(moves), self._line_of(solve))
        return moves

    def _explain(self, error: BaseException) -> None:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        if isinstance(error, SyntaxError) and error.filename == self._order.path:
            self._answer("syntax", error.msg, error.lineno or 0)
        else:
            # From Python 3.12 on, this rendering of the last line adds "Did you mean ...?".
            told = traceback.TracebackException(type(error), error, frames, limit=0)
            last = [line for line in told.format_exception_only() if not line.startswith(" ")]
            self._answer("raised", last[0].strip(), self._line_in(error))

    def _answer(self, kind: str, text: str, line: int, seconds: float = 0) -> None:
        answer = json.dumps([kind, text[:LONGEST_TEXT], line, seconds])
        self._channel.sendall(f"{answer}\n".encode())

    def _line_of(self, function: object) -> int:
        code = getattr(function, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == self._order.path else 0

    def _line_in(self, error: BaseException) -> int:
        """The innermost line of the user's own file, rather than of a library that it called."""
        frames = traceback.walk_tb(error.__traceback__)
        own = [line for frame, line in frames if frame.f_code.co_filename == self._order.path]
        return own[-1] if own else 0

    def _line_of_yield(self, moves: Any) -> int:
        line = 0
        while frame := getattr(moves, "gi_frame", None):
            if frame.f_code.co_filename == self._order.path:
                line = frame.f_lineno
            moves = moves.gi_yieldfrom
        return line


def _leave() -> NoReturn:
    """The process leads its own group, so whatever the solver has started goes with it."""
    os.killpg(os.getpid(), signal.SIGKILL)
    raise SystemExit


def _follow_the_hub(lifeline: int) -> None:
    """The hub never writes to this pipe. It closes when the hub ends, however that happens."""
    os.read(lifeline, 1)
    _leave()


def main() -> None:
    channel = socket.socket(fileno=int(sys.argv[1]))
    channel.set_inheritable(False)
    threading.Thread(target=_follow_the_hub, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # A crash, or the alarm of a move that takes too long, writes the stack and ends the process.
    # This works even inside a C function, where a handler written in Python would never run.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    faulthandler.enable(channel.fileno())
    faulthandler.register(signal.SIGALRM, channel.fileno(), chain=True)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        SolverChild(channel).serve()
    _leave()

"""A user's file as a solver like any other. Only the command line names such a file."""

import os
import random
from collections.abc import Generator, Hashable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from hub.core.errors import BadInput, HubError, Problem
from hub.core.i18n import N_, _
from hub.core.match import AnyMatch
from hub.core.solver import Attempt, OutOfTime, Solver, Solving, finish
from hub.core.state import Outcome, State, Status
from hub.core.text import plain
from hub.solving.own_solver.child import Job
from hub.solving.own_solver.process import ChildReply, Process
from hub.storage.files import read_source
from hub.storage.paths import expanded

SECONDS_TO_LOAD = 15.0
SECONDS_A_MOVE = 5.0
IDLE_MOVES = 20_000
"""Moves in a row that may get nowhere new: two laps of the largest snake board."""
IDLE_MOVES_A_GAIN = 20
"""A solver that has come a long way may have a long way back."""

_MOVES = "move", "waiting"
_SUMMARY = N_("Your own solver. Its file is read afresh for each run.")
_FAULTS = {
    "syntax": N_("This is not valid Python: {text}. Correct the line."),
    "missing": N_("There is no function named solve. Add one: def solve(view):"),
    "signature": N_("solve is a plain function of one argument. Write: def solve(view):"),
    "raised": N_("The solver raised {text}. Correct the line."),
    "exited": N_("The solver called exit. To give up, use return."),
    "crashed": N_("The solver's process died ({text}). Check its memory use and native code."),
    "returned": N_("solve returned {text}. Give each move with yield, not return."),
    "ended": N_("solve ended before the game did. Yield moves in a loop until the game is won."),
    "trapped": N_("No legal move was left. Look further ahead."),
    "type": N_("{text} is not a move. Yield a string, like those in view.legal_moves()."),
    "clock": N_("'{text}' only spends time. Yield a move, like those in view.legal_moves()."),
    "hung": N_("No move came within {seconds:g} s. End this loop, or try: solve --budget 60"),
    "loading": N_("The file did not load within {seconds:g} s. Move this work into solve."),
    "circling": N_("{text} moves in a row got nowhere new. Check why the solver goes in circles."),
}


@dataclass(frozen=True)
class SolverFile:
    path: Path
    typed: str
    """The path as the user gave it, for messages."""
    seconds_a_move: float = SECONDS_A_MOVE
    shows_prints: bool = False

    def source(self) -> str:
        return read_source(self.path, name=self.typed).text

    def check(self) -> None:
        """Load the file once, in a child. Raises `BadInput` unless it has a usable `solve`."""
        job = Job(str(self.path), self.source(), SECONDS_TO_LOAD)
        with closing(Process(self.path, shows_prints=False)) as process:
            finish(process.send(job))
            reply = finish(process.receive(SECONDS_TO_LOAD))
        if reply.kind != "ready":
            problem = Problem(_load_fault(reply), file=self.typed, line=reply.line or None)
            raise BadInput(problem)


@dataclass(frozen=True)
class OwnSolver(Solver):
    """Its `solve` takes a `ChildRun` in place of a view, since the view is in another process."""

    file: SolverFile

    def begin(self, match: AnyMatch, chance: random.Random) -> Attempt:
        relay = ChildRun(self.file, match)
        return Attempt(self.solve(relay, chance), lambda: relay.seconds, relay.place)


def load_solver(
    typed: str, name: str, seconds_a_move: float = SECONDS_A_MOVE, shows_prints: bool = False
) -> Solver:
    """Raises `HubError` for a file that cannot be used."""
    if os.name != "posix":
        raise HubError(_("Your own solvers need Linux, macOS or WSL."))
    path = expanded(typed).absolute()
    file = SolverFile(path, plain(typed), seconds_a_move, shows_prints)
    file.check()
    return OwnSolver(plain(name), _SUMMARY, ChildRun.solve, file)


class ChildRun:
    """One run: it asks a child for each move, and passes it on to the rules."""

    def __init__(self, file: SolverFile, match: AnyMatch) -> None:
        self._file, self._match = file, match
        self._line = 0
        self.seconds = 0.0
        """Spent in the user's code, as the child measures it."""

    def place(self) -> str:
        return f"{self._file.typed}:{self._line}" if self._line else self._file.typed

    def solve(self, chance: random.Random) -> Solving:
        file, view = self._file, self._match.state.view()
        try:
            source = file.source()
        except BadInput as error:
            return Outcome(Status.FAILED, error.problems[0].message)
        copy = f"{view.__module__}:{type(view).__name__}", view.fixed() | view.changing()
        limits = SECONDS_TO_LOAD, file.seconds_a_move
        job = Job(str(file.path), source, *limits, copy, chance.getrandbits(64))
        with closing(Process(file.path, file.shows_prints)) as process:
            yield from process.send(job)
            reply = yield from process.receive(SECONDS_TO_LOAD)
            self._line = reply.line
            if reply.kind != "ready":
                return Outcome(Status.FAILED, _load_fault(reply))
            reply = yield from self._play(process)
            return Outcome(Status.FAILED, _fault(reply, file.seconds_a_move))

    def _play(self, process: Process) -> Generator[str | None, None, ChildReply]:
        """Returns what went wrong. If the game ends, the generator is closed instead."""
        loops = LoopDetector(self._match.state)
        while not loops.is_circling():
            reply = yield from self._next_move(process)
            self._line = reply.line or self._line
            if reply.kind == "ended" and not loops.view.legal_moves():
                return ChildReply("trapped")
            if reply.kind not in _MOVES:
                return reply
            if self._match.game.is_clock(reply.text):
                return ChildReply("clock", reply.text)
            yield reply.text
            if reply.kind == "waiting":
                yield from process.send(loops.view.changing())
        return ChildReply("circling", f"{loops.idle:,}")

    def _next_move(self, process: Process) -> Generator[None, None, ChildReply]:
        before, began = self.seconds, perf_counter()
        waiting = process.receive(self._file.seconds_a_move)
        while True:
            try:
                next(waiting)
            except StopIteration as end:
                reply: ChildReply = end.value
                if reply.kind in _MOVES:
                    self.seconds = before + reply.seconds
                return reply
            # Until the child says how long it took, the wait counts against the budget.
            self.seconds = before + perf_counter() - began
            try:
                yield None
            except OutOfTime:
                self._line = process.interrupt() or self._line
                raise


class LoopDetector:
    """Counts the moves since a solver last made progress."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.view = state.view()
        self._reached: set[Hashable] = set()
        self.idle = 0

    def is_circling(self) -> bool:
        """Call this after every move."""
        # Walking is progress even in a circle, so a walker must stand somewhere new.
        mark = getattr(self.view, "position", self._state.progress)
        self.idle = self.idle + 1 if mark in self._reached else 0
        self._reached.add(mark)
        return self.idle >= IDLE_MOVES + IDLE_MOVES_A_GAIN * len(self._reached)


def _fault(reply: ChildReply, seconds: float) -> str:
    return _(_FAULTS[reply.kind]).format(text=plain(reply.text).rstrip("."), seconds=seconds)


def _load_fault(reply: ChildReply) -> str:
    kind = "loading" if reply.kind == "hung" else reply.kind
    return _fault(reply._replace(kind=kind), SECONDS_TO_LOAD)

"""Running solvers over many seeds, in a process for each core."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Self

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch, Match
from hub.core.run import Rank, Run
from hub.core.scenario import Scenario
from hub.core.solver import Solver
from hub.core.state import Move, Outcome, Status
from hub.storage.scenarios import Loaded

POLL_SECONDS = 0.1
"""How often to check whether the user has stopped the comparison."""


Deal = tuple[int, Scenario | None]
"""A seed, and what it dealt. `None` if there is nothing to deal, to spare copying the scenario."""


@dataclass(frozen=True)
class Trial:
    solver: str
    seed: int
    status: Status
    message: str
    steps: int
    score: int
    seconds: float
    rank: Rank
    record: tuple[Deal, list[Move], Outcome | None] | None
    """The deal, the moves and the verdict, from which `replay` makes the match again."""


@dataclass(frozen=True)
class TrialPlan:
    loaded: Loaded
    solvers: Sequence[Solver]
    seeds: range
    budget: float | None
    keeps_moves: bool

    @property
    def size(self) -> int:
        return len(self.solvers) * len(self.seeds)

    def deal(self, seed: int) -> Deal:
        match = self.loaded.deal(seed)
        return seed, None if match.dealt is match.scenario else match.dealt

    def run_trial(self, deal: Deal, index: int) -> Trial:
        match, solver = self._match(deal), self.solvers[index]
        with closing(Run(match, solver, self.budget)) as run:
            run.finish()
        record = (deal, match.timeline.moves, match.verdict) if self.keeps_moves else None
        figures = match.state.steps, match.state.score, run.seconds, run.rank
        return Trial(solver.name, match.seed, match.status, run.message, *figures, record)

    def replay(self, trial: Trial) -> AnyMatch:
        assert trial.record
        deal, moves, verdict = trial.record
        match = self._match(deal)
        match.timeline.extend(moves)
        match.solver, match.seconds = trial.solver, trial.seconds
        match.verdict = verdict
        return match

    def _match(self, deal: Deal) -> AnyMatch:
        loaded, (seed, dealt) = self.loaded, deal
        return Match(loaded.game, loaded.scenario, dealt or loaded.scenario, seed, loaded.origin)


class Pool:
    """Runs a plan's trials. It forks at once, before a progress bar has started a thread."""

    def __init__(self, plan: TrialPlan) -> None:
        self._plan = plan
        self._size = min(_cores(), plan.size)
        # A forked worker has the scenario and the language already.
        context = multiprocessing.get_context("fork" if hasattr(os, "fork") else None)
        others = set(multiprocessing.active_children())
        self._executor = ProcessPoolExecutor(self._size, context, _start_worker, (plan,))
        self._executor.submit(int)
        self._workers = set(multiprocessing.active_children()) - others

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for worker in self._workers:
            worker.kill()
        self._executor.shutdown(cancel_futures=True)

    def trials(self, stopped: Callable[[], bool]) -> Iterator[Trial]:
        """Yields each as it ends. A seed is dealt once, when a core is about to fall idle."""
        submit, solvers = self._executor.submit, range(len(self._plan.solvers))
        seeds = deque(self._plan.seeds)
        busy: set[Future[Any]] = set()
        try:
            while (seeds or busy) and not stopped():
                while seeds and len(busy) < 2 * self._size:
                    busy.add(submit(_deal, seeds.popleft()))
                done, busy = wait(busy, POLL_SECONDS, FIRST_COMPLETED)
                for result in (future.result() for future in done):
                    if not isinstance(result, Trial):
                        busy |= {submit(_run_trial, result, index) for index in solvers}
                    else:
                        yield result
        except BrokenProcessPool:
            message = _("A worker was killed, perhaps for lack of memory. Try a smaller scenario.")
            raise HubError(message) from None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


_plan: TrialPlan
"""In a worker, what it was started for."""


def _start_worker(plan: TrialPlan) -> None:
    global _plan
    _plan = plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches them all; the parent decides
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _deal(seed: int) -> Deal:
    return _plan.deal(seed)


def _run_trial(deal: Deal, index: int) -> Trial:
    return _plan.run_trial(deal, index)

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
from functools import cached_property
from typing import Any, Self

from hub.core.drawing import SolverDrawing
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
    plan: int
    solver: str
    seed: int
    status: Status
    message: str
    steps: int
    score: int
    figure: int | None
    """The score that is compared with the best known, if the run has one: see `_figure`."""
    contest_score: float | None
    seconds: float
    rank: Rank
    record: tuple[Deal, list[Move], Outcome | None] | None
    """The deal, the moves and the verdict, from which `replay` makes the match again."""


@dataclass(frozen=True)
class TrialPlan:
    """The runs on one scenario."""

    number: int
    reference: str
    """The scenario as the user named it."""
    loaded: Loaded
    solvers: Sequence[Solver]
    seeds: range
    budget: float | None
    keeps_moves: bool

    @property
    def size(self) -> int:
        return len(self.solvers) * len(self.seeds)

    @cached_property
    def players(self) -> list[Solver]:
        """Users' solvers are measured against the game's default, which then plays as well."""
        built_in = self.loaded.game.solvers
        is_graded = any(solver not in built_in for solver in self.solvers)
        marks = [solver for solver in built_in[:1] if is_graded and solver not in self.solvers]
        return [*marks, *self.solvers]

    def deal(self, seed: int) -> Deal:
        match = self.loaded.deal(seed)
        return seed, None if match.dealt is match.scenario else match.dealt

    def run_trial(self, deal: Deal, player: int) -> Trial:
        match, solver = self._match(deal), self.players[player]
        with closing(Run(match, solver, self.budget)) as run:
            run.finish()
        record = (deal, match.timeline.moves, match.verdict) if self.keeps_moves else None
        ending = self.number, solver.name, match.seed, match.status, run.message
        contest_score = (
            run.thought.facts.get("contest_score")
            if isinstance(run.thought, SolverDrawing)
            else None
        )
        figures = match.state.steps, match.state.score, _figure(run), contest_score
        return Trial(*ending, *figures, run.seconds, run.rank, record)

    def replay(self, trial: Trial) -> AnyMatch:
        assert trial.record
        deal, moves, verdict = trial.record
        match = self._match(deal)
        match.timeline.extend(moves)
        match.solver, match.seconds, match.verdict = trial.solver, trial.seconds, verdict
        return match

    def _match(self, deal: Deal) -> AnyMatch:
        loaded, (seed, dealt) = self.loaded, deal
        return Match(loaded.game, loaded.scenario, dealt or loaded.scenario, seed, loaded.origin)


def _figure(run: Run) -> int | None:
    """Where less is better, giving up early is cheap, so only a win's merit counts."""
    won, _proved, merit = run.rank
    if run.match.game.penalty_label:
        return -merit[0] if won and merit else None
    score: int = run.match.state.score
    return score


class Pool:
    """Runs the trials. It forks at once, before a progress bar has started a thread."""

    def __init__(self, plans: Sequence[TrialPlan]) -> None:
        self._plans = plans
        self._size = min(_cores(), sum(plan.size for plan in plans))
        # A forked worker has the scenario and the language already.
        context = multiprocessing.get_context("fork" if hasattr(os, "fork") else None)
        others = set(multiprocessing.active_children())
        self._executor = ProcessPoolExecutor(self._size, context, _start_worker, (plans,))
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
        submit: Callable[..., Future[Any]] = self._executor.submit
        seeds = deque((plan.number, seed) for plan in self._plans for seed in plan.seeds)
        busy: set[Future[Any]] = set()
        try:
            while (seeds or busy) and not stopped():
                while seeds and len(busy) < 2 * self._size:
                    busy.add(submit(_deal, *seeds.popleft()))
                done, busy = wait(busy, POLL_SECONDS, FIRST_COMPLETED)
                for result in (future.result() for future in done):
                    if isinstance(result, Trial):
                        yield result
                    else:
                        players = range(len(self._plans[result[0]].players))
                        busy |= {submit(_run_trial, *result, player) for player in players}
        except BrokenProcessPool:
            message = _("A worker was killed, perhaps for lack of memory. Try a smaller scenario.")
            raise HubError(message) from None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


_plans: Sequence[TrialPlan]
"""In a worker, what it was started for."""


def _start_worker(plans: Sequence[TrialPlan]) -> None:
    global _plans
    _plans = plans
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches them all; the parent decides
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _deal(plan: int, seed: int) -> tuple[int, Deal]:
    return plan, _plans[plan].deal(seed)


def _run_trial(plan: int, deal: Deal, player: int) -> Trial:
    return _plans[plan].run_trial(deal, player)

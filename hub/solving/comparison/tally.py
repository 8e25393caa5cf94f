"""Adding up trials. The fields of a row are those of the JSON and the CSV."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean, stdev
from typing import Any

from hub.core.run import Rank
from hub.core.state import Status
from hub.solving.comparison.trials import Trial

Row = dict[str, Any]

_ENDINGS = Status.SOLVED, Status.FAILED, Status.UNSOLVABLE, Status.UNDECIDED


class Tally:
    def __init__(self, solvers: Iterable[str]) -> None:
        self._trials: dict[str, list[Trial]] = {name: [] for name in solvers}
        self.count = 0
        self.worst: Trial | None = None
        """The worst trial of any solver, and the only one whose moves are kept."""

    def add(self, trial: Trial) -> None:
        self.count += 1
        self._trials[trial.solver].append(replace(trial, record=None))
        if self.worst is None or self._order(trial) < self._order(self.worst):
            self.worst = trial

    def rows(self) -> list[Row]:
        return [self._row(name, trials) for name, trials in self._trials.items()]

    def _order(self, trial: Trial) -> tuple[Rank, int, int]:
        """Sorts the worst first, whatever order the trials ended in."""
        return trial.rank, trial.seed, list(self._trials).index(trial.solver)

    def _row(self, solver: str, trials: Sequence[Trial]) -> Row:
        statuses = Counter(trial.status for trial in trials)
        steps = [trial.steps for trial in trials]
        worst = min(trials, key=self._order, default=None)
        return {
            "solver": solver,
            "runs": len(trials),
            **{status.value: statuses[status] for status in _ENDINGS},
            "mean_steps": _mean(steps),
            "stdev_steps": round(stdev(steps), 6) if len(steps) > 1 else None,
            "min_steps": min(steps, default=None),
            "max_steps": max(steps, default=None),
            "mean_steps_solved": _mean([t.steps for t in trials if t.status is Status.SOLVED]),
            "mean_score": _mean([trial.score for trial in trials]),
            "mean_seconds": _mean([trial.seconds for trial in trials]),
            "worst_seed": worst.seed if worst else None,
            "worst_message": worst.message if worst else None,
        }


def _mean(values: Sequence[float]) -> float | None:
    return round(fmean(values), 6) if values else None

"""Adding up trials, and ranking the solvers. A row has the fields of the JSON and the CSV."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean, stdev
from typing import Any

from hub.core.run import Rank
from hub.core.state import Status
from hub.solving.comparison.trials import Trial, TrialPlan

Row = dict[str, Any]

_ENDINGS = Status.SOLVED, Status.FAILED, Status.UNSOLVABLE, Status.UNDECIDED


class Tally:
    def __init__(self, plans: Sequence[TrialPlan]) -> None:
        self.plans = plans
        self.count = 0
        self._trials: list[dict[str, list[Trial]]] = [
            {solver.name: [] for solver in plan.solvers} for plan in plans
        ]
        self._best: dict[tuple[int, int], Trial] = {}
        """By plan and seed."""
        self._worst: dict[tuple[int, str], Trial] = {}
        """By plan and solver. Only these keep their moves."""

    def add(self, trial: Trial) -> None:
        brief, deal = replace(trial, record=None), (trial.plan, trial.seed)
        if trial.figure is not None:
            self._best[deal] = max(self._best.get(deal, brief), brief, key=lambda one: one.rank)
        if trial.solver in self._trials[trial.plan]:  # else it only sets the mark
            self.count += 1
            self._trials[trial.plan][trial.solver].append(brief)
            row = trial.plan, trial.solver
            self._worst[row] = min(self._worst.get(row, trial), trial, key=self._order)

    def rows(self, plan: int) -> list[Row]:
        """One for each solver, in the order that they were given."""
        scenario, trials = self.plans[plan].reference, self._trials[plan]
        return _ranked([self._row(name, runs, scenario) for name, runs in trials.items()])

    def overall(self) -> list[Row]:
        """One row for each solver, over all scenarios."""
        pooled: dict[str, list[Trial]] = {}
        for trials in self._trials:
            for name, runs in trials.items():
                pooled.setdefault(name, []).extend(runs)
        return _ranked([self._row(name, runs, "") for name, runs in pooled.items()])

    def worst(self, solver: str | None = None) -> Trial | None:
        """The worst run of one solver, or of any. Between scenarios, the larger gap is worse."""
        runs = [trial for trial in self._worst.values() if solver in (None, trial.solver)]
        plans = sorted({trial.plan for trial in runs})
        worst = (min((one for one in runs if one.plan == plan), key=self._order) for plan in plans)
        return min(worst, key=lambda one: (one.rank[:2], -(self._gap(one) or 0)), default=None)

    def _order(self, trial: Trial) -> tuple[Rank, int, int]:
        """Sorts the worst first, whatever order the trials ended in."""
        return trial.rank, trial.seed, list(self._trials[trial.plan]).index(trial.solver)

    def _gap(self, trial: Trial) -> float | None:
        """How far the score falls short of the best known on this deal, as a share of that."""
        best = self._best.get((trial.plan, trial.seed))
        if trial.figure is None or best is None or best.figure is None:
            return None
        sign = 1 if self.plans[trial.plan].loaded.game.penalty_label else -1
        return max(0, sign * (trial.figure - best.figure)) / max(1, best.figure)

    def _steps_gap(self, trial: Trial) -> float | None:
        """All winners of Snake eat the same apples, so their steps tell them apart."""
        if trial.status is not Status.SOLVED or self.plans[trial.plan].loaded.game.penalty_label:
            return None
        best = self._best[trial.plan, trial.seed]
        return max(0, trial.steps - best.steps) / max(1, best.steps)

    def _row(self, solver: str, trials: Sequence[Trial], scenario: str) -> Row:
        statuses = Counter(trial.status for trial in trials)
        steps = [trial.steps for trial in trials]
        worst = min(trials, key=self._order, default=None)
        bests = filter(None, (self._best.get((trial.plan, trial.seed)) for trial in trials))
        return {
            "solver": solver,
            "runs": len(trials),
            **{status.value: statuses[status] for status in _ENDINGS},
            "mean_steps": _mean(steps),
            "stdev_steps": round(stdev(steps), 6) if len(steps) > 1 else None,
            "min_steps": min(steps, default=None),
            "max_steps": max(steps, default=None),
            "mean_steps_solved": _mean(t.steps for t in trials if t.status is Status.SOLVED),
            "mean_score": _mean(trial.score for trial in trials),
            "mean_seconds": _mean(trial.seconds for trial in trials),
            "worst_seed": worst.seed if worst else None,
            "worst_message": worst.message if worst else None,
            "scenario": scenario,
            "rank": None,
            "best_known": _mean(best.figure for best in bests),
            "gap": _mean(map(self._gap, trials)),
            "steps_gap": _mean(map(self._steps_gap, trials)),
            "mean_contest_score": _mean(trial.contest_score for trial in trials),
            "mean_best_run": _mean(t.figure for t in trials if t.contest_score is not None),
        }


def _ranked(rows: list[Row]) -> list[Row]:
    """Equal results share a rank. Time plays no part, since it varies from run to run."""
    merits = [_merit(row) for row in rows]
    for row, merit in zip(rows, merits, strict=True):
        row["rank"] = 1 + sum(other < merit for other in merits)
    return rows


def _merit(row: Row) -> tuple[float, ...]:
    shares = (-row[status] / max(1, row["runs"]) for status in ("solved", "unsolvable"))
    gaps = (row[field] for field in ("gap", "steps_gap", "mean_contest_score"))
    return *shares, *(math.inf if gap is None else gap for gap in gaps)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 6) if known else None

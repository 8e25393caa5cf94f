"""A race as it runs, and its verdict. Knows no widget."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.run import Run
from hub.core.solver import Solver
from hub.core.state import Status
from hub.ui.panes import painter_for
from hub.ui.play.activities import Autopilot
from hub.ui.stepper import Stepper

if TYPE_CHECKING:
    from hub.ui.app import HubApp


class Runner:
    def __init__(
        self,
        app: HubApp,
        match: AnyMatch,
        solver: Solver,
        changed: Callable[[], None],
        finished: Callable[[Run], object],
    ) -> None:
        self.match, self.name = match.restarted(), solver.name
        self.run = app.access.run(self.match, solver)
        # A key that turns a choice of look goes to every painter, so they must not share it.
        self.painter = painter_for(self.match, dict(app.memory))
        self.pilot = Autopilot(self.run, self.painter, changed, partial(finished, self.run))


class Contest:
    """Each runner has a stepper of its own, so one that thinks or hangs holds up no other."""

    def __init__(
        self, app: HubApp, match: AnyMatch, solvers: Sequence[Solver], changed: Callable[[], None]
    ) -> None:
        self.arrivals: list[Run] = []
        self.runners = [Runner(app, match, one, changed, self.arrivals.append) for one in solvers]
        self.paused = True

    @property
    def over(self) -> bool:
        return len(self.arrivals) == len(self.runners)

    @property
    def pace(self) -> Stepper:
        """All go at this one's speed."""
        return self.runners[0].pilot.stepper

    def resume(self) -> None:
        self.paused = False
        for stepper in self._steppers():
            stepper.start()

    def pause(self) -> None:
        self.paused = True
        for stepper in self._steppers():
            stepper.stop()

    def step(self) -> None:
        self.paused = True
        for stepper in self._steppers():
            stepper.step_once()

    def faster(self) -> None:
        for runner in self.runners:
            runner.pilot.stepper.faster()

    def slower(self) -> None:
        for runner in self.runners:
            runner.pilot.stepper.slower()

    def set_speed(self, speed: float) -> None:
        for runner in self.runners:
            runner.pilot.stepper.speed = speed

    def hurry(self) -> None:
        self.set_speed(math.inf)
        self.resume()

    def close(self) -> None:
        for runner in self.runners:
            runner.pilot.cancel()

    def _steppers(self) -> list[Stepper]:
        return [one.pilot.stepper for one in self.runners if one.run not in self.arrivals]


def leaders(runs: Sequence[Run]) -> list[Run]:
    """Those whose result reads the same as the best one, in their order. Empty if none scored."""
    best = max(runs, key=lambda run: run.rank)
    if not any(best.rank):
        return []
    if best.match.status is Status.UNSOLVABLE:
        return [run for run in runs if run.match.status is Status.UNSOLVABLE]
    return [run for run in runs if _result(run) == _result(best)]


def verdict(arrivals: Sequence[Run]) -> str:
    """Of the ended runs, in the order in which they ended."""
    best = leaders(arrivals)
    if not best:
        return _("Nobody solved it.")
    status, result = _result(best[0])
    if status is Status.UNSOLVABLE:
        message = _("It cannot be won: {first} was the first to prove it.")
    elif status is not Status.SOLVED:
        message = _("Nobody solved it. The best was {result}, by {names}.")
    elif len(best) == 1:
        message = _("{first} wins with {result}.")
    elif len(best) == len(arrivals):
        message = _("A tie at {result}. {first} finished first.")
    else:
        message = _("{names} tie at {result}. {first} finished first.")
    names = [run.solver.name for run in best]
    return message.format(first=names[0], names=", ".join(names), result=result)


def _result(run: Run) -> tuple[Status, str]:
    return run.match.status, run.match.game.headline(run.match.state)

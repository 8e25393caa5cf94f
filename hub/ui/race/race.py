"""Runs the solvers of a race, and names the winner. Uses no widget."""

import math
from collections.abc import Callable, Sequence

from hub.core.durations import duration
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.run import Run
from hub.core.solver import Solver
from hub.core.state import Status
from hub.ui.context import ScreenContext
from hub.ui.play.activities import Autopilot
from hub.ui.stepper import Stepper
from hub.views.painters import painter_for


class Runner:
    def __init__(
        self, hub: ScreenContext, match: AnyMatch, solver: Solver, changed: Callable[[], None]
    ) -> None:
        self.match, self.name = match.restarted(), solver.name
        self.is_saved = False
        self.run = hub.access.run(self.match, solver)
        # A key that turns a choice of look goes to every painter, so they must not share it.
        self.painter = painter_for(self.match, dict(hub.memory))
        self.pilot = Autopilot(self.run, self.painter, changed, changed)


class Race:
    """Each runner has a stepper of its own, so one that thinks or hangs holds up no other."""

    def __init__(
        self,
        hub: ScreenContext,
        match: AnyMatch,
        solvers: Sequence[Solver],
        changed: Callable[[], None],
    ) -> None:
        self.runners = [Runner(hub, match, solver, changed) for solver in solvers]
        self.runs = [runner.run for runner in self.runners]
        self.paused = True

    @property
    def over(self) -> bool:
        return all(run.done for run in self.runs)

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
        return [one.pilot.stepper for one in self.runners if not one.run.done]


def leaders(runs: Sequence[Run]) -> list[Run]:
    """Those whose result reads the same as the best one, the quickest first. May be empty."""
    best = max(runs, key=lambda run: run.rank)
    level = [run for run in runs if any(run.rank) and _result(run) == _result(best)]
    return sorted(level, key=lambda run: run.seconds)


def verdict(runs: Sequence[Run]) -> str:
    best = leaders(runs)
    if not best:
        return _("Nobody solved it.")
    status, result = _result(best[0])
    if status is Status.UNSOLVABLE:
        message = _("It cannot be won. {name} proved that in {time}.")
    elif status is not Status.SOLVED:
        message = _("Nobody solved it. The best was {result}, by {names}.")
    elif len(best) == 1:
        message = _("{name} wins with {result}.")
    else:
        message = _("A tie at {result}. {name} was the quickest, in {time}.")
    names, time = [run.solver.name for run in best], duration(best[0].seconds)
    return message.format(name=names[0], names=", ".join(names), result=result, time=time)


def _result(run: Run) -> tuple[Status, str]:
    match = run.match
    is_proof = match.status is Status.UNSOLVABLE
    return match.status, "" if is_proof else match.game.headline(match.state)

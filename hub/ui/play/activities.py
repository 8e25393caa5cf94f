"""What runs on the board instead of the player: a solver, or a search such as a hint's."""

from collections.abc import Callable
from typing import Any

from hub.core.run import Run
from hub.core.solver import Work
from hub.ui.stepper import Stepper
from hub.views.painter import AnyPainter


class Autopilot:
    watched = True

    def __init__(
        self,
        run: Run,
        painter: AnyPainter,
        changed: Callable[[], None],
        finished: Callable[[], object],
    ) -> None:
        self.run, self.label = run, run.solver.name
        self._painter, self._finished = painter, finished
        self.stepper = Stepper(self._step, changed)

    def cancel(self) -> None:
        self.stepper.stop()
        self.run.close()

    def _step(self) -> float | None:
        step = self.run.step()
        self._painter.thought = self.run.thought
        if self.run.done:
            self._finished()
            return None
        return 0 if step is None else self._painter.seconds_for(step)


class BackgroundSearch:
    def __init__(
        self,
        work: Work[Any],
        label: str,
        painter: AnyPainter | None,
        changed: Callable[[], None],
        finished: Callable[[Any], object],
    ) -> None:
        self.label, self.watched = label, painter is not None
        self._work, self._painter, self._finished = work, painter, finished
        self.stepper = Stepper(self._step, changed)

    def cancel(self) -> None:
        self.stepper.stop()
        self._work.close()

    def _step(self) -> float | None:
        try:
            thought = next(self._work)
        except StopIteration as end:
            self._finished(end.value)
            return None
        if thought is None or self._painter is None:
            return 0
        self._painter.thought = thought
        return self._painter.seconds_for(thought)


Activity = Autopilot | BackgroundSearch

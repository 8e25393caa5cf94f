"""The one driver of solvers. The command line drains it; the app steps it."""

from time import perf_counter
from typing import Any

from hub.core.chance import stream
from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.solver import OutOfTime, Solver, Step, Thought
from hub.core.state import Move, Outcome, Status


class Run:
    """A solver playing a match from its present position. The rules check every move.

    Nobody else may move meanwhile, since the solver's plans would go stale: `close` the run first.
    """

    def __init__(
        self, match: AnyMatch, solver: Solver, budget: float | None = None, attempt: int = 0
    ) -> None:
        """The same seed, position and `attempt` give a solver the same chance."""
        self.match, self.solver = match, solver
        self.budget = match.game.budget if budget is None else budget
        self.thought: Thought | None = None
        """The latest one."""
        self.seconds = 0.0
        self.done = match.state.outcome is not None
        self._out_of_time = False
        match.solver, match.verdict = solver.name, None
        chance = stream(match.seed, f"solver {attempt}", match.timeline.position)
        self._steps = solver.solve(match.state.view(), chance)

    def step(self) -> Step:
        """Let the solver go on to its next yield, and play it if it is a move."""
        if self.done:
            return None
        step = self._think()
        if isinstance(step, Move):
            self._play(step)
        elif step is not None:
            self.thought = step
        return step

    def finish(self) -> None:
        while not self.done:
            self.step()

    def close(self) -> None:
        self.done = True
        self._steps.close()

    def result(self) -> dict[str, Any]:
        return self.match.result() | dict(self.thought.facts() if self.thought else {})

    def _think(self) -> Step:
        began = perf_counter()
        try:
            if self.budget is not None and self.seconds > self.budget and not self._out_of_time:
                self._out_of_time = True
                return self._steps.throw(OutOfTime())
            return next(self._steps)
        except StopIteration as end:
            self._give_up(end.value or Outcome(Status.FAILED, _("The solver ran out of moves.")))
        except OutOfTime:
            message = _("No answer within {seconds:g} s.").format(seconds=self.budget)
            self._give_up(Outcome(Status.UNDECIDED, message))
        finally:
            spent = perf_counter() - began
            self.seconds += spent
            self.match.seconds += spent
        return None

    def _play(self, move: Move) -> None:
        try:
            self.match.play(move)
        except HubError as error:
            message = _("The solver's move '{move}' was refused: {reason}")
            self._give_up(Outcome(Status.FAILED, message.format(move=move[:40], reason=error)))
            return
        if self.match.state.outcome:
            self.close()
        elif foul := self.match.game.foul(self.match.state):
            self._give_up(foul)

    def _give_up(self, verdict: Outcome) -> None:
        self.match.verdict = verdict
        self.close()

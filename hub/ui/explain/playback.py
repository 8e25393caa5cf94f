"""Moving through explanations, and recording them only as far as is needed. Uses no widget."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from hub.core.explanation import Explanation
from hub.solving.explaining import Recorder
from hub.ui.stepper import Stepper

SECONDS_A_STEP = 0.5
AHEAD = 3000
"""Steps recorded beyond the one shown, so that a short run's length is known at once."""


class ExplainPlayback:
    """Several runs move together, step for step."""

    def __init__(self, recorders: Sequence[Recorder], changed: Callable[[], object]) -> None:
        self.recorders, self._changed = recorders, changed
        self.chosen = 0
        self.step = 1
        self.direction = 1
        self.stepper = Stepper(self._play_step, self._arrive)
        self._recording = Stepper(self._record, self._arrive)
        self._goal: Callable[[], int | None] | None = None
        """Gives the step to go to, once enough is recorded to know it."""

    @property
    def explanation(self) -> Explanation:
        return self.recorders[self.chosen].explanation

    @property
    def is_seeking(self) -> bool:
        return self._goal is not None

    @property
    def length(self) -> int:
        return max(len(recorder.explanation) for recorder in self.recorders)

    def play(self, direction: int = 1) -> None:
        self._goal, self.direction = None, direction
        if direction > 0 and self.step == self.length and not self._unfinished(math.inf):
            self.step = 1
        self.stepper.start()

    def pause(self) -> None:
        self.stepper.stop()
        self._goal = None

    def close(self) -> None:
        self.pause()
        self._recording.stop()
        for recorder in self.recorders:
            recorder.run.close()

    def go_to(self, step: float) -> None:
        self._seek(lambda: None if self._unfinished(step) else int(min(step, self.length)))

    def go_to_move(self, moves: int) -> None:
        self._seek(lambda: self.explanation.step_after(moves))

    def next_event(self) -> None:
        events, step = self.explanation.events, self.step
        self._seek(lambda: next(iter(events[(at := bisect_right(events, step)) : at + 1]), None))

    def previous_event(self) -> None:
        index = bisect_left(self.explanation.events, self.step)
        self.go_to(self.explanation.events[index - 1] if index else 1)

    def _seek(self, goal: Callable[[], int | None]) -> None:
        self.stepper.stop()
        self._goal = goal
        self._arrive()

    def _unfinished(self, step: float) -> list[Recorder]:
        explanations = ((one, one.explanation) for one in self.recorders)
        return [one for one, made in explanations if len(made) < step and not made.complete]

    def _record(self) -> float | None:
        behind = self._unfinished(math.inf if self._goal else self.step + AHEAD)
        if not behind:
            return None
        min(behind, key=lambda recorder: len(recorder.explanation)).advance()
        return 0

    def _play_step(self) -> float | None:
        step = self.step + self.direction
        if self._unfinished(step):
            self._record()
            return 0
        if not 1 <= step <= self.length:
            return None
        self.step = step
        return SECONDS_A_STEP

    def _arrive(self) -> None:
        if self._goal:
            # On the way, the picture follows the recording.
            step = self._goal()
            self.step = max(1, self.length if step is None else step)
            if step is not None or not self._unfinished(math.inf):
                self._goal = None
        for recorder in self.recorders:
            recorder.explanation.seek(self.step)
        if self._unfinished(self.step + AHEAD):
            self._recording.start()
        self._changed()

"""Running anything step by step at a pace, without ever keeping a key waiting."""

import asyncio
import math
from collections.abc import Callable
from time import monotonic

from hub.core.i18n import _

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 125, 250, 500, 1000, math.inf)
SLICE = 0.003
BREATH = 0.001
"""`sleep(0)` would let a busy solver starve the thread that reads keys."""
BACKLOG = 0.1
"""After a stall, at most this many seconds are made up for. More would kill a snake unseen."""
KEY_WAY = 0.025
"""Long enough for a key's answer to reach the terminal, which takes many turns of the loop."""


class RightOfWay:
    """Work that runs flat out stands back for a key. It would otherwise take a slice each turn."""

    def __init__(self) -> None:
        self._busy_until = self._key_until = 0.0

    @property
    def contested(self) -> bool:
        return monotonic() < self._busy_until

    @property
    def wait(self) -> float:
        return max(0, self._key_until - monotonic())

    def slice_was_full(self) -> None:
        self._busy_until = monotonic() + BACKLOG

    def key_arrived(self) -> None:
        # A held key gets no more than half of the time.
        if self.contested and monotonic() > self._key_until + KEY_WAY:
            self._key_until = monotonic() + KEY_WAY


RIGHT_OF_WAY = RightOfWay()


class Stepper:
    """Calls `step` in an async task that can be paused, stepped, sped up and cancelled.

    `step` returns how many seconds its result should stay on view at speed 1 (0 if it showed
    nothing), or `None` when there is no more to do. `changed` is called after each burst.
    """

    def __init__(
        self, step: Callable[[], float | None], changed: Callable[[], object], wait: float = 0
    ) -> None:
        self._step, self._changed = step, changed
        self.speed: float = 1
        self.fastest: float = math.inf
        self._credit = -wait
        self._counted_to = 0.0
        self._task: asyncio.Task[None] | None = None
        self._once = False

    @property
    def running(self) -> bool:
        return self._task is not None and not self._once

    @property
    def speed_text(self) -> str:
        return _("max") if self.speed == math.inf else f"{self.speed:g}x"

    def start(self) -> None:
        self._once = False
        if self._task is None:
            self._counted_to = monotonic()
            self._task = asyncio.create_task(self._run())
            self._task.add_done_callback(_report_bug)

    def stop(self) -> None:
        """Pause. The part of a wait that has passed stays passed, so pausing stops no clock."""
        if self._task:
            self._count_time()
            self._task.cancel()
        self._task = None

    def step_once(self) -> None:
        """Pause after the next step that shows something."""
        self.stop()
        self._credit = 0
        if self._burst(once=True):
            self.start()
            self._once = True
        self._changed()

    def faster(self) -> None:
        self.speed = min(self.fastest, next((s for s in SPEEDS if s > self.speed), self.speed))

    def slower(self) -> None:
        self.speed = next((s for s in reversed(SPEEDS) if s < self.speed), self.speed)
        self._credit = min(self._credit, 0)

    async def _run(self) -> None:
        task = self._task
        while self._task is task:
            self._count_time()
            if self._credit >= 0 and not RIGHT_OF_WAY.wait:
                if not self._burst(self._once) and self._task is task:
                    self._task = None
                self._changed()
            # Waking at least four times a second lets a change of speed take effect.
            await asyncio.sleep(max(BREATH, min(-self._credit / self.speed, 0.25)))

    def _count_time(self) -> None:
        now = monotonic()
        if self.speed == math.inf:
            self._credit = math.inf
        else:
            earned = (now - self._counted_to) * self.speed
            self._credit = min(self._credit + earned, BACKLOG * self.speed)
        self._counted_to = now

    def _burst(self, once: bool) -> bool:
        """Spend credit for one slice of time. False when there is nothing left to do."""
        deadline, task = monotonic() + SLICE, self._task
        while self._credit >= 0 and self._task is task:
            cost = self._step()
            if cost is None or (once and cost):
                self._credit = 0
                return False
            self._credit -= cost
            if monotonic() > deadline:
                if self._credit >= 0:
                    RIGHT_OF_WAY.slice_was_full()
                break
        return True


def _report_bug(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        task.get_loop().call_exception_handler({"message": "a step failed", "exception": error})

"""Ends an autopilot's run when it circles without eating."""

from hub.core.i18n import _
from hub.core.state import Outcome, Status
from hub.games.snake.view import SnakeView

LAPS = 4
"""An autopilot gives up after walking this many times the floor's area without an apple."""


class StallLimit:
    def __init__(self, view: SnakeView) -> None:
        self._view = view
        self._score, self._since = view.score, view.steps
        self.limit = LAPS * (view.width * view.height - len(view.walls))

    def waited(self) -> int:
        """Steps spent on this apple, counted from the first call that saw it."""
        view = self._view
        if view.score != self._score:
            self._score, self._since = view.score, view.steps
        return view.steps - self._since

    def excuse(self, steps: int) -> None:
        """Do not count these steps, which had a purpose."""
        self.waited()
        self._since += steps

    def is_reached(self) -> bool:
        return self.waited() >= self.limit

    def outcome(self) -> Outcome:
        message = _("The autopilot circled for {steps:,} steps without reaching the apple.")
        return Outcome(Status.FAILED, message.format(steps=self.waited()))

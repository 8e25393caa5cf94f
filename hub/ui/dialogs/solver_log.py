"""What a user's solver has printed, with its traceback."""

from collections.abc import Iterator

from textual.screen import Screen

from hub.core.drawing import SolverDrawing, SolverLog
from hub.core.i18n import N_, _
from hub.core.solver import Thought
from hub.ui.dialogs.help import Help, Row
from hub.views import theme
from hub.views.drawing import log_rows
from hub.views.keys import Action, Key

LOG = Key("solver-log", "O", N_("log"))
MOST_LINES = 1000


class LogDialog(Help):
    """Opens at the end of the log."""

    def __init__(self, log: SolverLog) -> None:
        super().__init__("", ())
        self._heading, self._solver_log = _("Log"), log
        self._wrapped: dict[int, list[Row]] = {}
        self._top = 1 << 30

    def _scroll(self, by: int) -> None:
        self._top = min(self._top, self._hidden)
        super()._scroll(by)

    def _rows(self, width: int) -> list[Row]:
        if width not in self._wrapped:
            rows = log_rows(self._solver_log, width, MOST_LINES)
            self._wrapped[width] = [[(row, theme.TEXT)] for row in rows]
        return self._wrapped[width]


def log_actions(screen: Screen[None], thought: Thought | None) -> Iterator[Action]:
    if isinstance(thought, SolverDrawing) and (log := thought.log):
        yield Action(LOG, lambda: screen.app.push_screen(LogDialog(log)))

"""What a game gives the app: a painter that draws it, and a pane that turns keys into moves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from hub.core.game import ScenarioT, StateT
from hub.core.i18n import N_
from hub.core.match import Match
from hub.core.solver import Thought
from hub.core.state import TICK, Move
from hub.ui.drawing.canvas import Canvas
from hub.ui.drawing.look import Look
from hub.ui.drawing.panel import Item
from hub.ui.keys import Action

if TYPE_CHECKING:
    from hub.ui.play.session import Session


class Painter(ABC, Generic[ScenarioT, StateT]):
    """Draws one match wherever it is shown: in play, a preview, a replay or a race.

    It is asked for a whole picture each frame, on a canvas of any size. Between two frames the
    match may have moved any distance either way.
    """

    milestone = N_("move")
    """What a replay jumps to: the thing at which `State.progress` changes."""
    explains_moves = False
    """Whether a replay should ask the solver that played for its thought at each stop."""
    counts_moves = False
    """Whether a replay numbers the moves themselves, because `State.steps` can fall."""

    def __init__(self, match: Match[ScenarioT, StateT], memory: MutableMapping[str, str]) -> None:
        self.match = match
        self.memory = memory
        """Choices of look that are kept with the settings. Any value may be nonsense."""
        self.thought: Thought | None = None
        self.animating = False
        """While `paint` leaves this true, another frame follows."""
        self.off_the_clock = False
        """The game is shown while its time stands, so nothing should be there to study."""

    @property
    def state(self) -> StateT:
        return self.match.timeline.state

    @property
    def is_bare(self) -> bool:
        """Whether the board has nothing left on it that a card would cover."""
        return False

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def status(self, look: Look) -> Iterable[Item]:
        """The game's own figures, for the top of the panel."""

    def legend(self, look: Look) -> Iterable[Item]:
        """What the marks of the present thought mean."""
        return ()

    def actions(self) -> Iterable[Action]:
        """Keys that change only the picture, and so work in replays too."""
        return ()

    @abstractmethod
    def seconds_for(self, step: Move | Thought) -> float:
        """How long a solver's step or a replayed move stays on view, at speed 1."""


AnyPainter = Painter[Any, Any]
PainterT = TypeVar("PainterT", bound=AnyPainter)


class Pane(Generic[PainterT]):
    """A person's hands on a game. Cursors and selections live here or in the painter."""

    starts_on_key = True
    """Whether the clock waits for the first `session.start()` or move."""
    urgent = False
    """Whether time alone can lose the game. It then stays paused after an absence."""
    countdown = 0
    """Counted down before the game goes on after a pause."""
    hides_when_paused = False
    can_undo = True

    def __init__(self, session: Session, painter: PainterT) -> None:
        self.session, self.painter = session, painter

    @property
    def period(self) -> float | None:
        """Seconds between two calls of `beat`; `None` while the game has no clock."""
        return None

    def beat(self) -> None:
        self.session.play(TICK)

    def actions(self) -> Iterable[Action]:
        """The keys of play. They are off while paused, after the end, and while a solver plays."""
        return ()

    def extras(self) -> Iterable[Action]:
        """Keys that also work after the end and while a solver plays."""
        return ()

    def click(self, x: int, y: int, button: int) -> None:
        """A click on the board, in the columns and rows of the painter's canvas."""

    def status(self, look: Look) -> Iterable[Item]:
        """More for the panel, while a person plays."""
        return ()

    def introduce(self, options: Mapping[str, str] | None) -> None:
        """A fresh deal is about to be shown. `options` are those it was invented from, if any."""

    def reset(self) -> None:
        """The game was paused, undone or handed over: forget selections and queued keys."""


AnyPane = Pane[Any]

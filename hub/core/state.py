"""A position in a game, and how a game can end."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from hub.core.view import View

Move = str
"""Every move is a short text without spaces or `*`. It is one capital letter, which packs
tightest in a save, or else does not begin with one."""

TICK: Move = "T"
"""One second of a game's clock. Rules never read a real clock."""


class Status(StrEnum):
    PLAYING = "playing"
    SOLVED = "solved"
    FAILED = "failed"
    UNSOLVABLE = "unsolvable"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Outcome:
    """How a game or a solver's run ended, and why, in a sentence for the player."""

    status: Status
    message: str = ""


class State(ABC):
    """The rules of a game, at one position. Scenario, seed and moves decide it entirely."""

    steps: int = 0
    """Cells walked, pairs cleared or regions colored."""
    outcome: Outcome | None = None
    """Set once the rules have ended the game."""

    @abstractmethod
    def apply(self, move: Move) -> None:
        """Make the move, or raise `UnreadableMove` or `IllegalMove` and change nothing."""

    @abstractmethod
    def copy(self) -> Self:
        """A snapshot. It shares whatever moves never change."""

    @abstractmethod
    def view(self) -> View: ...

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    def progress(self) -> int:
        """What a replay charts, and jumps between the changes of. Read after every move."""
        return self.steps

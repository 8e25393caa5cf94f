"""Games for several players, each in a numbered seat: all that `hub.net` knows about a game."""

import random
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from hub.core.game import AnyGame, Game, ScenarioT, StateT
from hub.core.geometry import Point
from hub.core.match import Match
from hub.core.state import Move

Seat = int
HOST, GUEST = 1, 2
RESIGN, FORFEIT = "resign", "forfeit"


def seated(seat: Seat, move: Move) -> Move:
    return f"{seat}:{move}"


class SeatedGame(Game[ScenarioT, StateT]):
    """Its scenarios have `players` and `seat`, the one from whose side a match is won or lost."""

    played_on: AnyGame
    """The game whose scenarios a host chooses among."""

    @abstractmethod
    def terms(self, dealt: Any, title: str) -> dict[str, Any]:
        """A dealt scenario of `played_on`, as the keys that other players need to play it."""

    @abstractmethod
    def match(
        self, terms: Mapping[str, Any], seed: int, players: Sequence[str], seat: Seat | None = None
    ) -> Match[ScenarioT, StateT]:
        """A new match on these terms, as one seat or a watcher sees it. Raises `BadInput`."""


class Race(SeatedGame[ScenarioT, StateT]):
    """Each seat plays its own copy of one deal.

    Its states have `sides`, each seat's own state, and `made`, each seat's number of moves.
    """

    penalty: Move
    """Played in place of an illegal move, so that guessing costs what an honest mistake does."""


class Turn(NamedTuple):
    """A computer player's next move, the cell it selects first, and how long it takes."""

    seconds: float
    first: Point
    move: Move


class Computer(Protocol):
    def next_turn(self, side: Any, chance: random.Random) -> Turn: ...

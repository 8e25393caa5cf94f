"""Keeping a copy of a game current in a process that must not know the seed.

The copy plays each move itself. Only after a move that drew on the seed, as eating an apple does,
must it be told how things really came out.
"""

from typing import Any, Self

from hub.core.match import AnyMatch
from hub.core.state import Move, State

News = dict[str, Any]
"""Attributes of a state."""


class SealedSeed(int):
    """A seed that is pickled as 0, and that notices when `chance.draw` spells it out."""

    was_read = False

    def __format__(self, spec: str) -> str:
        self.was_read = True
        return int.__format__(int(self), spec)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return SealedSeed, (0,)


class Mirror:
    """The hub has one, and the child a pickled copy of it."""

    def __init__(self, state: State, seed: SealedSeed) -> None:
        self.state, self._seed = state, seed
        self._agreed = vars(state.copy())

    @classmethod
    def of(cls, match: AnyMatch) -> Self:
        seed = SealedSeed(match.seed)
        state = match.game.start(match.dealt.model_copy(update={"seed": None}), seed)
        for move in match.timeline.moves[: match.timeline.position]:
            state.apply(move)
        return cls(state, seed)

    def play(self, move: Move) -> bool:
        """Follow a move. True if it drew on the seed, so that the two copies now differ."""
        self._seed.was_read = False
        self.state.apply(move)
        return self._seed.was_read

    def news(self) -> News:
        """A snapshot shares what moves never change, so the board is not sent again."""
        agreed, self._agreed = self._agreed, vars(self.state.copy())
        now = vars(self.state).items()
        return {key: value for key, value in now if key not in agreed or agreed[key] is not value}

    def learn(self, news: News) -> None:
        """The state is changed in place, since the solver's view holds it."""
        self._agreed |= news
        vars(self.state).clear()
        vars(self.state).update(self._agreed)

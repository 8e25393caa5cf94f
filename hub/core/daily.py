"""What the dealers of dailies share. `hub.games.NAME.daily` holds each one's `DEALER`.

A day's deal is the same on every machine and in every release, so these dealers are frozen. They
use whole numbers and `Dice`, and neither `random`, a clock nor the game's usual dealer. To vary
the dailies, add a new dealer for the days after a future date.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, TypeVar

from hub.core.chance import draw

T = TypeVar("T")


class Dice:
    """A sequence of random choices that no version of Python changes."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._seed, self._purpose, self._rolls = seed, purpose, count()

    def below(self, bound: int) -> int:
        return draw(self._seed, self._purpose, next(self._rolls), bound)

    def percent(self, chance: int) -> bool:
        return self.below(100) < chance

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _item: self.below(2**64))


@dataclass(frozen=True)
class DailyDealer(Generic[T]):
    title: str
    week: Sequence[tuple[str, T]]
    """From Monday on: a description that spoils nothing, and what `deal` is to make."""
    deal: Callable[[T, Dice], dict[str, Any]]
    """Gives a scenario's keys, with nothing left to generate."""

"""The programs that take seats in a live game, and rounds among them alone."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from hub.core.match import AnyMatch
from hub.core.seats import LiveGame, Reply, Seat

LEVELS = "easy", "medium", "hard"


class Bot(Protocol):
    name: str
    is_remote: bool
    """Its protocol gives it a time to answer in, and a turn waits that long."""

    async def reply(self, state: Any, seat: Seat) -> Reply: ...

    async def end(self, state: Any, seat: Seat) -> None:
        """The round is over, or was broken off."""


class BuiltInBot:
    is_remote = False

    def __init__(self, game: LiveGame[Any, Any], level: str, name: str, lock: asyncio.Lock) -> None:
        """Bots that share a `lock` think one after another."""
        self._game, self._level, self.name, self._lock = game, level, name, lock

    async def reply(self, state: Any, seat: Seat) -> Reply:
        """It thinks in slices, so that the event loop is never held up for more than one."""
        async with self._lock:
            thinking = self._game.think(self._level, state, seat)
            while True:
                await asyncio.sleep(0)
                try:
                    next(thinking)
                except StopIteration as end:
                    return Reply(end.value)

    async def end(self, state: Any, seat: Seat) -> None:
        pass


def default_bots(game: LiveGame[Any, Any], terms: Mapping[str, Any]) -> list[Bot]:
    """A bot for each seat that nobody takes."""
    lock = asyncio.Lock()
    return [
        BuiltInBot(game, terms["bots"], name, lock) for name in game.bot_names[: terms["snakes"]]
    ]


async def play_round(game: LiveGame[Any, Any], match: AnyMatch, bots: Sequence[Bot]) -> list[Any]:
    """Play as fast as the bots answer. Returns each turn's replies, by seat."""
    turns = []
    try:
        while not match.outcome:
            seats = list(game.headings(match.state))
            answers = await asyncio.gather(*(bots[at - 1].reply(match.state, at) for at in seats))
            turns.append(dict(zip(seats, answers, strict=True)))
            match.timeline.play(game.turn(match.state, turns[-1]))
    finally:
        await end_round(match, bots)
    return turns


async def end_round(match: AnyMatch, bots: Iterable[Bot]) -> None:
    """`bots` are in the order of their seats."""
    await asyncio.gather(*(bot.end(match.state, seat) for seat, bot in enumerate(bots, 1)))

"""The best games of each shipped scenario, one for each player. `verify_games` checks them."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.guest.messages import LARGEST_GAME, Leader, Leaders
from hub.guest.players import Player, ServerFolders
from hub.server.children import Child
from hub.server.verify_games import PLACES, board_of, replay_path, verify
from hub.storage.files import read_source, write_atomically

REVIEW_TIME = 120
CLOCK_SLACK = 2
"""A file's time may be rounded down by this many seconds."""

log = logging.getLogger(__name__)


class Leaderboards:
    def __init__(self, folders: ServerFolders) -> None:
        """Raises `HubError`."""
        self._folders, self._index = folders, folders.leaders / "index.json"
        self.leaders = self._read_index()
        """The best first, and of two equal games the earlier."""
        self.ranked: Callable[[Leader, int], object] = lambda _leader, _place: None
        self._queue: dict[str, Player] = {}
        self._reviewed: dict[str, float] = {}
        self._work: asyncio.Task[None] | None = None

    def review(self, player: Player) -> None:
        """Look at this player's new saves soon. One process checks games at a time."""
        self._queue[player.key] = player
        if self._work is None or self._work.done():
            self._work = asyncio.create_task(self._review_queue())

    async def save_of(self, origin: str, key: str) -> str:
        """Empty if the game is on no board any more."""
        for leader in self.leaders:
            if (leader.origin, leader.key) == (origin, key):
                path = replay_path(self._folders, leader)
                with suppress(HubError):
                    return (await asyncio.to_thread(read_source, path, 4 * LARGEST_GAME)).text
        return ""

    async def close(self, seconds: float) -> None:
        """What is still unchecked then is checked after its player's next visit."""
        if self._work:
            await asyncio.wait([self._work], timeout=seconds)

    def _read_index(self) -> list[Leader]:
        if not self._index.exists():
            return []
        source = read_source(self._index)
        try:
            return Leaders.model_validate_json(source.data).leaders
        except ValueError:
            message = _("This file is damaged. Delete it: games rank again as their players visit.")
            raise source.fault(message) from None

    async def _review_queue(self) -> None:
        while self._queue:
            player = self._queue.pop(next(iter(self._queue)))
            try:
                await self._review(player)
            except (OSError, HubError) as error:
                log.error("checking the games of %s: %s", player.name, error)

    async def _review(self, player: Player) -> None:
        since = self._reviewed.get(player.key, 0)
        self._reviewed[player.key] = time.time() - CLOCK_SLACK
        child = await Child.start(verify, self._folders, player, since, self.leaders)
        try:
            async with asyncio.timeout(REVIEW_TIME):
                async for leader in child.channel:
                    if isinstance(leader, Leader):
                        await self._insert(leader)
        finally:
            child.channel.close()
            await child.stop()

    async def _insert(self, new: Leader) -> None:
        rivals = [one for one in board_of(self.leaders, new) if one.key != new.key]
        board = sorted([*rivals, new], key=lambda one: one.merit, reverse=True)[:PLACES]
        # Whatever was played on another edition of the scenario leaves too.
        staying = {one.key for one in board}
        for one in self.leaders:
            if one.origin == new.origin and one.key not in staying:
                replay_path(self._folders, one).unlink(missing_ok=True)
        self.leaders = [one for one in self.leaders if one.origin != new.origin] + board
        text = Leaders(leaders=self.leaders).model_dump_json(indent=1)
        await asyncio.to_thread(write_atomically, self._index, text)
        log.info("%s is number %d in %s", new.name, board.index(new) + 1, new.origin)
        self.ranked(new, board.index(new) + 1)

"""Duels between the players of one server. Their referees run in the server's own process."""

import asyncio
import itertools
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from hub.core.seats import GUEST, HOST
from hub.guest.channel import Channel, Tunnel
from hub.guest.messages import Tunneled
from hub.guest.players import Player
from hub.net.room import Room, Ticket
from hub.net.wire import Streams, stream_pair

ABANDONED = 60.0
"""Seconds until an empty table is cleared. Longer than a dropped player has to come back."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Duel:
    host: Player
    guest: Player
    room: Room = field(default_factory=Room)

    def ticket(self, player: Player) -> Ticket:
        """A player who comes back may have typed another name, but has the same seat."""
        if player.key == self.host.key:
            return Ticket(HOST, self.host.name)
        if player.key == self.guest.key:
            return Ticket(GUEST, self.guest.name)
        return Ticket(None, player.name)


@dataclass
class _Duelist:
    tunnel: Tunnel
    ticket: Ticket


class Duels:
    def __init__(
        self, changed: Callable[[], object], is_watchable: Callable[[Player], bool]
    ) -> None:
        self._changed, self._is_watchable = changed, is_watchable
        self._tables: dict[int, _Duel] = {}
        self._numbers = itertools.count(1)
        self._chairs: dict[Channel, _Duelist] = {}
        """Each process's latest stream."""
        self._tasks: set[asyncio.Task[None]] = set()

    def set_for(self, host: Player, guest: Player) -> int:
        number = next(self._numbers)
        self._tables[number] = _Duel(host, guest)
        self._clear_when_empty(number, was_empty=False)
        log.info("duel of %s and %s", host.name, guest.name)
        return number

    def waiting_for(self, player: Player) -> int | None:
        """The duel in which this player still has a seat."""
        for number, table in reversed(self._tables.items()):
            seat, referee = table.ticket(player).seat, table.room.referee
            if seat and seat in referee.players and not referee.closed:
                return number
        return None

    def table_of(self, player: Player, channel: Channel) -> int | None:
        chair = self._chairs.get(channel)
        return chair.tunnel.table if chair and chair.tunnel.is_open and chair.ticket.seat else None

    async def carry(self, player: Player, channel: Channel, message: Tunneled) -> None:
        chair = self._chairs.get(channel)
        if chair is None or chair.tunnel.stream < message.stream:
            chair = await self._seat(player, channel, message)
        if chair and chair.tunnel.stream == message.stream:
            chair.tunnel.deliver(message.data)

    def drop(self, channel: Channel) -> None:
        if chair := self._chairs.pop(channel, None):
            chair.tunnel.close()

    def send_watchers_away(self, player: Player) -> None:
        for chair in self._chairs.values():
            table = self._tables.get(chair.tunnel.table)
            if table and table.ticket(player).seat and not chair.ticket.seat:
                chair.tunnel.close()

    async def _seat(self, player: Player, channel: Channel, opening: Tunneled) -> _Duelist | None:
        table = self._tables.get(opening.table)
        if not (table and opening.data and self._admits(table, player)):
            channel.send(opening.model_copy(update={"data": ""}))
            return None
        self.drop(channel)
        near, far = await stream_pair()
        tunnel = Tunnel(channel.send, opening.table, opening.stream, near)
        chair = self._chairs[channel] = _Duelist(tunnel, table.ticket(player))
        task = asyncio.create_task(self._serve(table.room, far, chair))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return chair

    def _admits(self, table: _Duel, player: Player) -> bool:
        players = table.host, table.guest
        return bool(table.ticket(player).seat) or all(map(self._is_watchable, players))

    async def _serve(self, room: Room, streams: Streams, chair: _Duelist) -> None:
        self._changed()
        await room.serve(*streams, chair.ticket)
        self._changed()

    def _clear_when_empty(self, number: int, was_empty: bool) -> None:
        tunnels = (chair.tunnel for chair in self._chairs.values() if chair.ticket.seat)
        is_empty = not any(tunnel.table == number and tunnel.is_open for tunnel in tunnels)
        if is_empty and was_empty:
            self._tables.pop(number).room.close()
        else:
            loop = asyncio.get_running_loop()
            loop.call_later(ABANDONED, self._clear_when_empty, number, is_empty)

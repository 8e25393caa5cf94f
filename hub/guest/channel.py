"""The one connection between the server and a child process, and streams carried inside it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Self

from hub.guest.messages import LARGEST_GAME, MESSAGES, Message, Tunneled, encode
from hub.net.wire import Streams

LONGEST_LINE = 8 * LARGEST_GAME

Send = Callable[[Message], None]


class Channel:
    def __init__(self, streams: Streams) -> None:
        self._reader, self._writer = streams

    @classmethod
    async def over(cls, end: socket.socket) -> Self:
        return cls(await asyncio.open_connection(sock=end, limit=LONGEST_LINE))

    def send(self, message: Message) -> None:
        """Never waits. A peer that has stopped reading is cut off before it costs much memory."""
        if self._writer.transport.get_write_buffer_size() > LONGEST_LINE:
            self.close()
        if not self._writer.is_closing():
            self._writer.write(encode(message))

    async def __aiter__(self) -> AsyncIterator[Message]:
        with suppress(OSError, ValueError):
            while line := await self._reader.readline():
                yield MESSAGES.validate_json(line)
                await asyncio.sleep(0)  # However fast this peer talks, others get their turn.

    def close(self) -> None:
        self._writer.transport.abort()


class Tunnel:
    """Joins one end of a local stream to its twin on the other side of a channel."""

    def __init__(self, send: Send, table: int, stream: int, end: Streams) -> None:
        self.table, self.stream = table, stream
        self._send = send
        self._reader, self._writer = end
        self._carrying = asyncio.create_task(self._carry())

    @property
    def is_open(self) -> bool:
        return not self._carrying.done() and not self._writer.is_closing()

    def deliver(self, data: str) -> None:
        if not data:
            self.close()
        elif not self._writer.is_closing():
            self._writer.write(data.encode("latin-1"))

    def close(self) -> None:
        self._writer.close()

    async def _carry(self) -> None:
        with suppress(OSError):
            while data := await self._reader.read(1 << 16):
                self._pass_on(data)
        self._pass_on(b"")
        self.close()

    def _pass_on(self, data: bytes) -> None:
        self._send(Tunneled(table=self.table, stream=self.stream, data=data.decode("latin-1")))

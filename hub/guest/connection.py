"""A player's connection to the server: sending, asking, and who listens."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import TypeVar

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.guest.channel import Channel
from hub.guest.limits import Limits
from hub.guest.messages import Message
from hub.guest.players import Player

AnswerT = TypeVar("AnswerT", bound=Message)
PATIENCE = 20


class ServerConnection:
    def __init__(self, me: Player, end: socket.socket, limits: Limits) -> None:
        self.me, self.limits = me, limits
        self.listeners: list[Callable[[Message], Awaitable[object]]] = []
        """Each receives the server's messages. The next message waits for them."""
        self._end = end
        self._channel: Channel | None = None

    def send(self, message: Message) -> None:
        if self._channel:
            self._channel.send(message)

    async def ask(
        self,
        question: Message,
        kind: type[AnswerT],
        fits: Callable[[AnswerT], bool] = lambda _answer: True,
    ) -> AnswerT:
        """`fits` tells this question's answer from that of a cancelled one. Raises `HubError`."""
        answer: asyncio.Future[AnswerT] = asyncio.get_running_loop().create_future()

        async def listen(message: Message) -> None:
            if isinstance(message, kind) and fits(message) and not answer.done():
                answer.set_result(message)

        self.listeners.append(listen)
        try:
            self.send(question)
            return await asyncio.wait_for(answer, PATIENCE)
        except TimeoutError:
            raise HubError(_("The server does not answer. Try again.")) from None
        finally:
            self.listeners.remove(listen)

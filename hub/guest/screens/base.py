"""A screen that receives the server's messages for as long as it is open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hub.guest.messages import Message
from hub.ui.widgets.screen import HubScreen

if TYPE_CHECKING:
    from hub.guest.presence_client import PresenceClient


class ServerScreen(HubScreen):
    def __init__(self, server: PresenceClient) -> None:
        super().__init__()
        self.server = server

    async def receive(self, message: Message) -> None:
        """The next message waits until this one is dealt with."""

    def on_mount(self) -> None:
        self.server.listeners.append(self.receive)

    def on_unmount(self) -> None:
        self.server.listeners.remove(self.receive)

"""A screen that hears from the server for as long as it is open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hub.guest.messages import Message
from hub.ui.widgets.screen import HubScreen

if TYPE_CHECKING:
    from hub.guest.presence_client import PresenceClient


class ServerScreen(HubScreen):
    def __init__(self, visit: PresenceClient) -> None:
        super().__init__()
        self.visit = visit

    async def hear(self, message: Message) -> None:
        """The next message waits until this one is dealt with."""

    def greet(self) -> None:
        """Ask the server for what this screen shows."""

    def on_mount(self) -> None:
        self.visit.listeners.append(self.hear)
        self.greet()

    def on_unmount(self) -> None:
        self.visit.listeners.remove(self.hear)

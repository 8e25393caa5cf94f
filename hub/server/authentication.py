"""Who gets in. Whatever is not granted here, such as forwarding, asyncssh refuses."""

from __future__ import annotations

import asyncio
import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import asyncssh

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.text import plain
from hub.guest.players import Player
from hub.server.authorized_keys import is_authorized
from hub.server.session import SshSession
from hub.storage.files import cannot_write, read_source, reason

if TYPE_CHECKING:
    from hub.server.service import Service

log = logging.getLogger(__name__)


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on first use, and readable by its owner alone. Raises `HubError`."""
    try:
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            draft.touch(0o600)
            draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            draft.replace(path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
    except OSError as error:
        raise cannot_write(path, error) from None
    source = read_source(path)
    try:
        return asyncssh.import_private_key(source.data)
    except ValueError:
        raise source.fault(_("This is not a host key. Restore it, or delete it.")) from None


class Authentication(asyncssh.SSHServer):
    """One connection, which may have one session."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._key: asyncssh.SSHKey | None = None
        self._last_approved: asyncssh.SSHKey | None = None
        self.session: SshSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address: str = (conn.get_extra_info("peername") or ("?",))[0]
        log.info("connection from %s", self.address)
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(self._service.limits.login_time, self._time_up)
        loop.call_soon(self._service.arrived, self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._service.logins.pop(self, None)
        if exc:
            log.info("lost %s: %s", self.session or self.address, plain(reason(exc))[:200])

    def refuse(self, why: str) -> None:
        log.warning("turned away %s: %s", self.address, why)
        self._service.logins.pop(self, None)
        self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, why)

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called when a client asks about a key, which it need not hold, and when it signs."""
        keys_file = self._service.keys_file
        try:
            approved = not keys_file or await is_authorized(keys_file, key, self.address)
        except HubError as error:
            log.error("%s", error)
            approved = False
        self._last_approved = key if approved else None
        return approved

    def auth_completed(self) -> None:
        # A new request cancels the one before, so the last key approved is the one that signed.
        self._key = self._last_approved

    def kbdint_auth_supported(self) -> bool:
        return True  # A client tries this last, which is the moment to explain.

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        if self._service.keys_file:
            advice = _("This server does not know your key. Send your public key to its owner.")
        else:
            advice = _("Your SSH key is your account here. Make one with: ssh-keygen -t ed25519")
        self.connection.send_auth_banner(f"{advice}\r\n")
        return False

    def session_requested(self) -> SshSession | Literal[False]:
        if self.session or self._key is None:
            return False
        player = Player.of(self._key.public_data, self.connection.get_extra_info("username"))
        log.info("%s has key %s, folder %s", player.name, self._key.get_fingerprint(), player.key)
        self.session = SshSession(self._service, player, self.address)
        return self.session

    def _time_up(self) -> None:
        if self.session not in self._service.sessions:
            self.refuse("no session within the login time")

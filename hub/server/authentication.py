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


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Raises `HubError`."""
    source = read_source(path)
    try:
        return asyncssh.import_authorized_keys(source.text)
    except ValueError:
        message = _("No public key can be read here. Give each line as in ~/.ssh/id_ed25519.pub.")
        raise source.fault(message) from None


class Authentication(asyncssh.SSHServer):
    """One connection, which may have one session."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._key: asyncssh.SSHKey | None = None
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

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """A client may ask about keys that it does not hold, so only one is ever approved."""
        if self._key is None and self._admits(key):
            self._key = key
        return self._key is not None and self._key.public_data == key.public_data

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

    def _admits(self, key: asyncssh.SSHKey) -> bool:
        if not self._service.keys_file:
            return True
        try:
            listed = authorized_keys(self._service.keys_file)
        except HubError as error:
            log.error("%s", error)
            return False
        if listed.validate(key, self.address, self.address) is None:
            log.info("unknown key %s from %s", key.get_fingerprint(), self.address)
            return False
        return True

    def _time_up(self) -> None:
        if self.session not in self._service.sessions:
            self.refuse("no session within the login time")

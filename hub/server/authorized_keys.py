"""The file of keys that may play, in OpenSSH's format.

Each line is read by itself, so that a damaged one keeps out only its own key.
"""

import asyncio
import logging
import re
import socket
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import asyncssh

from hub.core.i18n import _
from hub.core.text import Source, plain
from hub.storage.files import read_source

LOOKUP_TIME = 5.0
_HOST_NAME = re.compile(r'from="?[^" ]*[a-z]', re.IGNORECASE)
_NEVER_GRANTED = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_HONORED = {
    *("from", "expiry-time", "restrict", "pty", "touch-required", "no-touch-required"),
    *("environment", "permitopen", "permitlisten", "tunnel", "no-verify-required"),
    *_NEVER_GRANTED,
    *(f"no-{name}" for name in _NEVER_GRANTED),
}
"""Options that are checked, or that speak of something that this server gives nobody."""

log = logging.getLogger(__name__)


def check_keys_file(path: Path) -> None:
    """Log each line that cannot be read. Raises `HubError` if none can."""
    source = read_source(path)
    if not [keys for place, line in _lines(source) if (keys := _parsed(place, line))]:
        message = _("No public key can be read here. Give each line as in ~/.ssh/id_ed25519.pub.")
        raise source.fault(message)


async def is_authorized(path: Path, key: asyncssh.SSHKey, address: str) -> bool:
    """Logs the reason for a refusal. Raises `HubError` if the file cannot be read."""
    encoded, who = b64encode(key.public_data).decode(), f"{key.get_fingerprint()} from {address}"
    lines = [(place, line) for place, line in _lines(read_source(path)) if encoded in line.split()]
    for place, line in lines:
        if keys := _parsed(place, line):
            host = await _host_name(address) if _HOST_NAME.search(line) else address
            if not (why := _objection(keys.validate(key, host, address))):
                return True
            log.warning("%s: refused key %s: %s", place, who, why)
    if not lines:
        log.info("unknown key %s", who)
    return False


def _lines(source: Source) -> Iterator[tuple[str, str]]:
    """Keys and options are ASCII. Other bytes must not spoil the file, or their line's key."""
    lines = source.data.decode("ascii", "ignore").split("\n")
    for number, line in enumerate((plain(line).strip() for line in lines), 1):
        if line and not line.startswith("#"):
            yield f"{source.name}:{number}", line


def _parsed(place: str, line: str) -> asyncssh.SSHAuthorizedKeys | None:
    try:
        return asyncssh.import_authorized_keys(line)
    except (ValueError, OverflowError) as error:
        log.warning("%s: this line is damaged, and lets nobody in: %s", place, plain(str(error)))
        return None


def _objection(options: Mapping[str, object] | None) -> str:
    if options is None:
        return "its line has expired (expiry-time), is for other hosts (from), or names a CA"
    if "no-pty" in options:
        return "its line forbids a terminal, which the hub needs; add the option pty"
    others = ", ".join(sorted(options.keys() - _HONORED))
    return others and f"this server cannot honor {others}"


async def _host_name(address: str) -> str:
    """As in OpenSSH, a name counts only if it leads back to the address. Anyone can claim one."""
    loop = asyncio.get_running_loop()
    with suppress(OSError, UnicodeError):
        async with asyncio.timeout(LOOKUP_TIME):
            name, _port = await loop.getnameinfo((address, 0), socket.NI_NAMEREQD)
            if address in {found[4][0] for found in await loop.getaddrinfo(name, None)}:
                return name
    return address

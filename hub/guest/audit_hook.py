"""Confines a player's process, in case a screen forgets to go through `GuestAccess`.

Python's audit hook sees what Python code does. It is no sandbox for hostile code, and a player
has no way to run code.
"""

import os
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hub.core.limits import MEGABYTE

MEMORY = 1024 * MEGABYTE
_NEVER = frozenset(
    {
        *("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork", "os.forkpty"),
        *("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo"),
        *("os.symlink", "os.link", "webbrowser.open"),
    }
)
_DATABASE = "sqlite3.connect"
"""SQLite opens its file itself, with no `open` event."""
_CHANGES = frozenset({"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.chmod", _DATABASE})
_READS = frozenset({"open", "os.listdir", "os.scandir"})
_WATCHED = _NEVER | _CHANGES | _READS
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def confine(home: Path, folders: Path, shared: Sequence[Path] = ()) -> None:
    """For the rest of this process: no program, no network, and no files but its own.

    Of the server's `folders`, it may also read those that are `shared`.
    """
    sys.dont_write_bytecode = True
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MEMORY)):
        soft, hard = resource.getrlimit(kind)
        if soft == resource.RLIM_INFINITY or soft > most:
            with suppress(OSError, ValueError):  # macOS refuses a limit below what is mapped
                resource.setrlimit(kind, (most, hard))

    def allows(target: Any, changes: bool) -> bool:
        if isinstance(target, int | None):
            return True
        path = Path(os.path.abspath(os.fsdecode(target)))  # noqa: PTH100, follows no link
        is_private = path.is_relative_to(folders) and not any(map(path.is_relative_to, shared))
        return path.is_relative_to(home) or not (changes or is_private)

    def audit(event: str, details: tuple[Any, ...]) -> None:
        if event not in _WATCHED or (event == _DATABASE and details[0] == ":memory:"):
            return
        changes = event in _CHANGES or (event == "open" and bool(details[2] & _WRITING))
        targets = details[: 2 if event == "os.rename" else 1]
        if event in _NEVER or not all(allows(target, changes) for target in targets):
            raise PermissionError(f"not allowed on this server: {event}")

    sys.addaudithook(audit)

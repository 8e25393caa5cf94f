"""Drafts of unsaved text. Each editor has a file of its own, which it locks while it is open."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import tomli_w
from filelock import BaseFileLock, FileLock, Timeout

from hub.core.errors import BadInput
from hub.core.i18n import _
from hub.storage.files import CannotWrite, read_source, signature

Writer = Callable[[Path, str], None]


class Draft:
    def __init__(self, folder: Path, subject: str) -> None:
        """All drafts of one `subject` have names that start alike."""
        self._folder, self._prefix = folder, digest(subject.encode(errors="replace"))
        self._path: Path | None = None
        self._lock: BaseFileLock | None = None

    def others(self) -> list[Path]:
        """The subject's other drafts, the latest first."""
        with suppress(OSError):
            found = set(self._folder.glob(f"{self._prefix}*.toml")) - {self._path}
            return sorted(found, key=lambda path: (signature(path) or (0, 0))[1], reverse=True)
        return []

    def abandoned(self) -> Iterator[dict[str, Any]]:
        """Read each draft that no open editor has. The one last given becomes this one."""
        for path in self.others():
            if self._claim(path):
                with suppress(BadInput, ValueError):
                    yield tomli.loads(read_source(path).text)
        self.release()

    def write(self, write: Writer, keys: dict[str, str]) -> None:
        """Raises `CannotWrite`."""
        path = self._path or self._folder / f"{self._prefix}-{secrets.token_hex(4)}.toml"
        if self._path is None:
            self._claim(path)
        try:
            write(path, tomli_w.dumps(keys, multiline_strings=True))
        except CannotWrite as error:  # The file's name means nothing to the player.
            raise CannotWrite(str(error).replace(path.name, _("the draft"))) from None

    def remove(self) -> None:
        path = self._path
        if path:
            with suppress(OSError):
                path.unlink()
            self.release()
            with suppress(OSError):
                _lock_file(path).unlink()

    def release(self) -> None:
        """Leave the file for the next editor."""
        if self._lock:
            self._lock.release()
        self._path = self._lock = None

    def _claim(self, path: Path) -> bool:
        self.release()
        lock = FileLock(_lock_file(path), blocking=False, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # A disk that is full, or has no locks, must not hide a draft.
        self._path, self._lock = path, lock
        return True


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def _lock_file(draft: Path) -> Path:
    return draft.with_name(f".{draft.stem}.lock")

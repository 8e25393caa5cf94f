"""A player's folder of saves, and the shipped examples beside it."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from hub.core.errors import BadInput, HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.state import Status
from hub.core.text import Source, plain
from hub.storage.files import cannot_write, read_source, signature, write_atomically
from hub.storage.paths import SHIPPED_SAVES, is_shipped, toml_files
from hub.storage.saves.format import Summary
from hub.storage.saves.reading import read_save, read_summary
from hub.storage.saves.writing import summary_text


@dataclass(frozen=True)
class Save:
    path: Path
    summary: Summary

    @property
    def shipped(self) -> bool:
        return is_shipped(self.path)

    @property
    def ended_unseen(self) -> bool:
        """Lost with no key pressed to the end, as when a connection drops silently."""
        return self.summary.status is Status.FAILED and self.summary.unseen > 0


class SaveFolder:
    def __init__(self, folder: Path, shows_paths: bool = True) -> None:
        self.folder = folder
        self._shows_paths = shows_paths
        self._cache: dict[Path, tuple[object, Save]] = {}

    def saves(self, faults: list[BadInput] | None = None, examples: bool = False) -> list[Save]:
        """The latest first. Files that cannot be read are added to `faults`."""
        found = []
        for path in toml_files(self.folder) + (toml_files(SHIPPED_SAVES) if examples else []):
            try:
                found.append(self._summarize(path))
            except BadInput as error:
                if faults is not None:
                    faults.append(error)
        return sorted(found, key=lambda save: (not save.shipped, save.summary.date), reverse=True)

    def load(self, path: Path) -> tuple[AnyMatch, Summary]:
        """Raises `BadInput`."""
        return read_save(self._read(path))

    def new_path(self, match: AnyMatch) -> Path:
        # Only ASCII letters and digits of a user's title get into the file's name.
        words = re.findall(r"[a-z0-9]+", match.title.lower()[:40])[:4]
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
        return (
            self.folder / f"{'-'.join([match.game.name, *words, stamp, secrets.token_hex(3)])}.toml"
        )

    def write(self, path: Path, text: str) -> None:
        """Every write to the folder comes through here. Raises `CannotWrite`."""
        write_atomically(path, text)

    def relabel(self, save: Save, name: str | None = None, pinned: bool | None = None) -> None:
        """Rename or pin a save. Its moves and its date stay as they are."""
        self._refuse_example(save)
        changes: dict[str, Any] = {}
        if name is not None:
            changes["name"] = plain(name).strip()[:100]
        if pinned is not None:
            changes["pinned"] = pinned
        with self.locked():
            source = self._read(save.path)
            head = summary_text(read_summary(source).model_copy(update=changes))
            tables = re.search(r"^[ \t]*\[\w", source.text, re.MULTILINE)
            self.write(save.path, f"{head}\n{source.text[tables.start() if tables else 0 :]}")

    def delete(self, save: Save) -> None:
        self._refuse_example(save)
        try:
            save.path.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(save.path, error) from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other processes from writing between a file's check and its replacement."""
        lock = FileLock(self.folder / ".lock", timeout=1)
        # Without the lock (a stopped process holds it, or the disk has none), saving still matters.
        with suppress(OSError, NotImplementedError):
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _read(self, path: Path) -> Source:
        return read_source(path, name=str(path) if self._shows_paths else path.name)

    def _summarize(self, path: Path) -> Save:
        stamp = signature(path)
        if path not in self._cache or self._cache[path][0] != stamp:
            self._cache[path] = stamp, Save(path, read_summary(self._read(path)))
        return self._cache[path][1]

    def _refuse_example(self, save: Save) -> None:
        if save.shipped:
            raise HubError(_("This example comes with the hub, and cannot be changed."))

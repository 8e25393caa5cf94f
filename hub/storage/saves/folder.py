"""A player's folder of saves, and the shipped examples beside it."""

import os
import re
import secrets
import stat
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from hub.core.errors import BadInput, HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.state import Status
from hub.core.text import Source, file_words, plain
from hub.storage.files import delete, locked, read_source, unreadable_folders, write_atomically
from hub.storage.paths import SHIPPED_SAVES, is_shipped, toml_files, walk_visible
from hub.storage.saves.format import Summary
from hub.storage.saves.index import SaveIndex
from hub.storage.saves.reading import read_save, read_summary
from hub.storage.saves.writing import summary_text

INDEX_BATCH = 500
"""Summaries go to the index this many at a time, so that quitting a first scan loses little."""


@dataclass(frozen=True)
class Save:
    path: Path
    summary: Summary
    shipped: bool = False

    @property
    def ended_unseen(self) -> bool:
        """Lost with no key pressed to the end, as when a connection drops silently."""
        return self.summary.status is Status.FAILED and self.summary.unseen > 0


class SaveFolder:
    def __init__(self, folder: Path, shows_paths: bool = True) -> None:
        self.folder = folder
        self._shows_paths = shows_paths
        self._index = SaveIndex(folder)
        self._known: dict[str, tuple[str, Save]] = {}
        """By name within the folder: each file's stamp, and what was read from it."""
        self._listing = threading.Lock()

    def saves(self, faults: list[BadInput] | None = None, examples: bool = False) -> list[Save]:
        """The latest first. Files that cannot be read are added to `faults`.

        A save that has not changed is the same object as before. Each call asks the disk about
        every file, so the app calls it in a thread.
        """
        with self._listing:
            self._refresh([] if faults is None else faults)
            found = [save for _stamp, save in self._known.values()]
        return _latest_first(found) + (self._examples if examples else [])

    def load(self, path: Path) -> tuple[AnyMatch, Summary]:
        """Raises `BadInput`."""
        return read_save(self._read(path))

    def new_path(self, match: AnyMatch) -> Path:
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
        words = match.game.name, *file_words(match.title), stamp, secrets.token_hex(3)
        return self.folder / f"{'-'.join(words)}.toml"

    def write(self, path: Path, text: str) -> None:
        """Every write to the folder comes through here. Raises `CannotWrite`."""
        write_atomically(path, text)

    def relabel(self, save: Save, name: str | None = None, pinned: bool | None = None) -> Save:
        """Rename or pin a save. Its moves and its date stay as they are."""
        self._refuse_example(save)
        changes: dict[str, Any] = {}
        if name is not None:
            changes["name"] = plain(name).strip()[:100]
        if pinned is not None:
            changes["pinned"] = pinned
        with self.locked():
            source = self._read(save.path)
            summary = read_summary(source).model_copy(update=changes)
            head = summary_text(summary)
            tables = re.search(r"^[ \t]*\[\w", source.text, re.MULTILINE)
            self.write(save.path, f"{head}\n{source.text[tables.start() if tables else 0 :]}")
        return Save(save.path, summary)

    def delete(self, save: Save) -> None:
        self._refuse_example(save)
        delete(save.path)

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.folder / ".lock")

    def _read(self, path: Path) -> Source:
        return read_source(path, name=str(path) if self._shows_paths else path.name)

    @cached_property
    def _examples(self) -> list[Save]:
        paths = toml_files(SHIPPED_SAVES)
        return _latest_first(Save(path, read_summary(self._read(path)), True) for path in paths)

    def _refresh(self, faults: list[BadInput]) -> None:
        """Take each summary from memory, or else from the index, or else from its file."""
        errors: list[OSError] = []
        stamps, before = _stamps(self.folder, errors.append), self._known
        if errors and self._shows_paths:
            faults += unreadable_folders(self.folder)
        stale = {name for name, stamp in stamps.items() if before.get(name, ("",))[0] != stamp}
        # For a few files, reading the whole index would be the slower way.
        indexed = self._index.read(stamps) if len(stale) > len(before) // 50 else {}
        known, parsed = {}, {}
        for name, stamp in stamps.items():
            if name not in stale:
                known[name] = before[name]
                continue
            path = self.folder / name
            if (summary := indexed.get(name)) is None:
                try:
                    summary = read_summary(self._read(path))
                except BadInput as error:
                    faults.append(error)
                    continue
                parsed[name] = stamp, summary
            known[name] = stamp, Save(path, summary)
            if len(parsed) == INDEX_BATCH:
                self._index.update(parsed)
                parsed = {}
        if (gone := before.keys() - known.keys()) or parsed:
            self._index.update(parsed, gone)
        self._known = known

    def _refuse_example(self, save: Save) -> None:
        if is_shipped(save.path):
            raise HubError(_("This example comes with the hub, and cannot be changed."))


def _stamps(folder: Path, on_error: Callable[[OSError], object]) -> dict[str, str]:
    """For each save's name, a text that any edit changes. Paths would triple the time."""
    stamps = {}
    for parent, names in walk_visible(folder, on_error):
        prefix, within = parent + os.sep, (parent + os.sep)[len(str(folder)) + 1 :]
        for name in sorted(name for name in names if name.lower().endswith(".toml")):
            try:
                file = os.stat(prefix + name)  # noqa: PTH116
            except OSError as error:
                on_error(error)
            else:
                if stat.S_ISREG(file.st_mode):
                    stamps[within + name] = f"{file.st_size} {file.st_mtime_ns} {file.st_ctime_ns}"
    return stamps


def _latest_first(saves: Iterable[Save]) -> list[Save]:
    return sorted(saves, key=lambda save: save.summary.date.timestamp(), reverse=True)

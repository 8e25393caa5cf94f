"""Finding a scenario by name or path among the sources of levels, and loading it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from hub.core import limits
from hub.core.errors import BadInput, HubError, did_you_mean
from hub.core.i18n import _
from hub.core.text import Source, fold
from hub.storage.files import read_source, signature
from hub.storage.paths import Home, exists, expanded, is_folder, real
from hub.storage.scenarios import Loaded, read_any, read_scenario
from hub.storage.sources import Entry, LevelSource, own_levels, shipped_levels

OWN = "my"
"""The prefix of a player's scenario whose name is already taken."""

_LOADED: dict[tuple[Entry, str], tuple[object, Loaded]] = {}
"""Shared by all libraries, so that a server reads each level once, before it forks."""


class Library:
    def __init__(self, home: Home, shows_paths: bool = True) -> None:
        self.home = home
        self._shows_paths = shows_paths
        self.sources: list[LevelSource] = [shipped_levels, partial(own_levels, home.scenarios)]

    def entries(self) -> list[Entry]:
        """Every level, source by source. Of two with one name, the first keeps it."""
        entries: dict[str, Entry] = {}
        for entry in chain.from_iterable(source() for source in self.sources):
            while entry.name in entries:
                entry = replace(entry, name=f"{OWN}/{entry.name}")
            entries[entry.name] = entry
        return list(entries.values())

    def named(self, name: str) -> Entry | None:
        entries = self.entries()
        wanted = fold(name).replace("\\", "/").removesuffix(".toml")
        matches = (
            [entry for entry in entries if entry.name == name]
            or [entry for entry in entries if fold(entry.name) == wanted]
            or [entry for entry in entries if fold(entry.path.stem) == wanted]
        )
        if len(matches) == 1:
            return matches[0]
        # A game's name alone means its first scenario.
        return next((entry for entry in entries if entry.name.startswith(f"{wanted}/")), None)

    def shown(self, entry: Entry) -> str:
        """What messages call its file."""
        return str(entry.path) if self._shows_paths else f"{entry.name}.toml"

    def entry_at(self, path: Path) -> Entry:
        """A file outside the library goes by its full path."""
        full = real(path)
        listed = (entry for entry in self.entries() if real(entry.path) == full)
        known = next(listed, Entry(str(full), path, shipped=False))
        return replace(known, path=path)

    def source_of(self, origin: str) -> Entry | None:
        """The file that a match came from, if it is still there."""
        if self._shows_paths and Path(origin).is_absolute():
            return self.entry_at(Path(origin)) if signature(Path(origin)) else None
        return next((entry for entry in self.entries() if entry.name == origin), None)

    def load(self, entry: Entry) -> Loaded:
        """Raises `BadInput`."""
        key, stamp = (entry, self.shown(entry)), signature(entry.path)
        if key not in _LOADED or _LOADED[key][0] != stamp:
            _LOADED[key] = stamp, read_scenario(self.source(entry), entry.name)
        return _LOADED[key][1]

    def load_all(self) -> dict[Entry, Loaded | BadInput]:
        results: dict[Entry, Loaded | BadInput] = {}
        for entry in self.entries():
            try:
                results[entry] = self.load(entry)
            except BadInput as error:
                results[entry] = error
        return results

    def locate(self, reference: str) -> Entry:
        """The file that a name stands for, or a path if paths are shown. Raises `HubError`."""
        path = expanded(reference)
        if self._shows_paths and exists(path) and not is_folder(path):
            return self.entry_at(path)
        if entry := self.named(reference):
            return entry
        message = _("There is no file or scenario named '{name}'.").format(name=reference)
        hint = did_you_mean(reference, (entry.name for entry in self.entries()))
        raise HubError(f"{message} {hint or _('See: gamehub list')}")

    def open(self, reference: str, options: Mapping[str, str] | None = None) -> Loaded:
        """Read a scenario or another tool's file, by path or by name. Raises `HubError`."""
        entry = self.locate(reference)
        return read_any(self.source(entry), entry.name, options)

    def source(self, entry: Entry) -> Source:
        """Raises `BadInput`."""
        limit = limits.FILE_BYTES if entry.is_toml else limits.IMPORT_BYTES
        return read_source(entry.path, limit, self.shown(entry))

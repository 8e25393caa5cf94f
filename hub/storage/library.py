"""The scenarios that have names: the shipped ones, and the player's own."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from hub.core import limits
from hub.core.errors import BadInput, HubError, did_you_mean
from hub.core.i18n import _
from hub.core.text import Source, fold, plain
from hub.games import TITLES
from hub.storage.files import read_source, signature
from hub.storage.paths import SHIPPED_SCENARIOS, Home, exists, expanded, is_file, is_folder, real
from hub.storage.scenarios import Loaded, read_any, read_scenario

OWN = "my"
"""What the name of a player's scenario starts with when a shipped one has its plain name."""


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    shipped: bool

    @property
    def is_toml(self) -> bool:
        return self.path.suffix.lower() == ".toml"


class Library:
    def __init__(self, home: Home, shows_paths: bool = True) -> None:
        self.home = home
        self._shows_paths = shows_paths
        self._cache: dict[Entry, tuple[object, Loaded]] = {}

    def entries(self) -> list[Entry]:
        """Shipped scenarios in their order of play, then the player's. Reads none of them."""
        entries = {}
        for game in TITLES:
            for path in _in_order(SHIPPED_SCENARIOS / game):
                name = f"{game}/{path.stem}"
                entries[name] = Entry(name, path, shipped=True)
        for path in toml_files(self.home.scenarios):
            name = plain(path.relative_to(self.home.scenarios).with_suffix("").as_posix())
            while name in entries:
                name = f"{OWN}/{name}"
            entries[name] = Entry(name, path, shipped=False)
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
        return Entry(known.name, path, known.shipped)

    def source_of(self, origin: str) -> Entry | None:
        """The file that a match came from, if it is still there."""
        if self._shows_paths and Path(origin).is_absolute():
            return self.entry_at(Path(origin)) if signature(Path(origin)) else None
        return next((entry for entry in self.entries() if entry.name == origin), None)

    def load(self, entry: Entry) -> Loaded:
        """Raises `BadInput`."""
        stamp = signature(entry.path)
        if entry not in self._cache or self._cache[entry][0] != stamp:
            loaded = read_scenario(read_source(entry.path, name=self.shown(entry)), entry.name)
            self._cache[entry] = stamp, loaded
        return self._cache[entry][1]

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


def toml_files(folder: Path) -> list[Path]:
    """All below a folder, except the hidden files that editors and macOS leave beside them."""
    found = (Path(parent, name) for parent, names in _walk(folder) for name in names)
    return sorted(path for path in found if path.suffix.lower() == ".toml" and is_file(path))


def visible_folders(folder: Path) -> list[Path]:
    return [Path(parent) for parent, _names in _walk(folder)]


def _walk(folder: Path) -> Iterator[tuple[str, list[str]]]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield parent, [name for name in names if not name.startswith(".")]


def _in_order(folder: Path) -> list[Path]:
    listing = folder / "order.txt"
    order = listing.read_text(encoding="utf-8").split() if listing.exists() else []
    rank = {name: index for index, name in enumerate(order)}
    return sorted(toml_files(folder), key=lambda path: rank.get(path.stem, len(rank)))

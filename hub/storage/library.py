"""The scenarios that have names: the shipped ones, and the player's own."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hub.core import limits
from hub.core.errors import BadInput, HubError, nearest
from hub.core.i18n import _
from hub.core.text import fold, plain
from hub.games import TITLES
from hub.storage.files import read_source, signature
from hub.storage.paths import SHIPPED_SCENARIOS, Home
from hub.storage.scenarios import Loaded, read_any, read_scenario

OWN = "my"
"""What the name of a player's scenario starts with when a shipped one has its plain name."""


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    shipped: bool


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

    def load(self, entry: Entry) -> Loaded:
        """Raises `BadInput`."""
        stamp = signature(entry.path)
        if entry not in self._cache or self._cache[entry][0] != stamp:
            shown = str(entry.path) if self._shows_paths else f"{entry.name}.toml"
            loaded = read_scenario(read_source(entry.path, name=shown), entry.name)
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
        """The file that a path or a name stands for. Raises `HubError`."""
        path = Path(os.path.expanduser(reference))  # noqa: PTH111, never raises
        if os.path.exists(path) and not path.is_dir():  # noqa: PTH110, never raises
            real = path.resolve()
            listed = (entry for entry in self.entries() if entry.path.resolve() == real)
            known = next(listed, Entry(str(real), path, shipped=False))
            return Entry(known.name, path, known.shipped)
        if entry := self.named(reference):
            return entry
        message = _("There is no file or scenario named '{name}'.").format(name=reference)
        match = nearest(reference, (entry.name for entry in self.entries()))
        hint = _("Did you mean '{name}'?") if match else _("See: gamehub list")
        raise HubError(f"{message} {hint.format(name=match)}")

    def open(self, reference: str, options: Mapping[str, str] | None = None) -> Loaded:
        """Read a scenario or another tool's file, by path or by name. Raises `HubError`."""
        entry = self.locate(reference)
        is_toml = entry.path.suffix.lower() == ".toml"
        source = read_source(entry.path, limits.FILE_BYTES if is_toml else limits.IMPORT_BYTES)
        return read_any(source, entry.name, options)


def toml_files(folder: Path) -> list[Path]:
    """All below a folder, except the hidden files that editors and macOS leave beside them."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.suffix.lower() == ".toml" and path.is_file())


def _in_order(folder: Path) -> list[Path]:
    listing = folder / "order.txt"
    order = listing.read_text(encoding="utf-8").split() if listing.exists() else []
    rank = {name: index for index, name in enumerate(order)}
    return sorted(toml_files(folder), key=lambda path: rank.get(path.stem, len(rank)))

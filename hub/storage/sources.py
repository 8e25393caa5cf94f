"""Where levels come from. The library is a list of these sources."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hub.core.text import plain
from hub.games import TITLES
from hub.storage.paths import SHIPPED_SCENARIOS, toml_files


@dataclass(frozen=True)
class Entry:
    """A scenario's name and file, before it is read."""

    name: str
    path: Path
    shipped: bool

    @property
    def is_toml(self) -> bool:
        return self.path.suffix.lower() == ".toml"


LevelSource = Callable[[], Iterable[Entry]]
"""Lists its levels in their order of play, without reading them."""


def shipped_levels() -> Iterator[Entry]:
    for game in TITLES:
        listing = SHIPPED_SCENARIOS / game / "order.txt"
        order = listing.read_text(encoding="utf-8").split() if listing.exists() else []
        rank = {name: index for index, name in enumerate(order)}
        for path in sorted(toml_files(listing.parent), key=lambda p: rank.get(p.stem, len(rank))):
            yield Entry(f"{game}/{path.stem}", path, shipped=True)


def own_levels(folder: Path) -> Iterator[Entry]:
    for path in toml_files(folder):
        yield Entry(plain(path.relative_to(folder).with_suffix("").as_posix()), path, shipped=False)

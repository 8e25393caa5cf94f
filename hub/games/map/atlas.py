"""A map with its names resolved: districts, their borders, and the regions that hold them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from unicodedata import east_asian_width

from hub.core.i18n import speaks_chinese
from hub.core.remarks import Name

Borders = tuple[tuple[int, ...], ...]
"""For each place, by number, the places that it touches."""

Picture = tuple[tuple[int, ...], ...]
"""Rows of cells, each the number of a district or `SEA`."""

SEA = -1


@dataclass(frozen=True, eq=False)
class Land:
    """The districts and their borders, which never change. An undivided region is one district."""

    districts: tuple[str, ...]
    borders: Borders
    picture: Picture | None
    short_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the name of a region or a district, the longest first."""

    def shown(self, name: str) -> str:
        """What the player calls a place: its fullest Chinese name, if they read one."""
        wanted = speaks_chinese() and not is_chinese(name)
        return next(filter(is_chinese, self.short_names.get(name, ()) if wanted else ()), name)


@dataclass(frozen=True, eq=False)
class Atlas:
    """The regions, and which districts each owns. History replaces it, and keeps its `land`."""

    land: Land
    names: tuple[str, ...]
    owners: tuple[int, ...]
    """The region of each district."""
    given: tuple[int, ...]
    """The color that each region must keep, or 0."""
    neighbors: Borders

    @classmethod
    def of(
        cls, land: Land, names: Sequence[str], owners: Sequence[int], given: Sequence[int]
    ) -> "Atlas":
        """The regions' borders follow from those of their districts."""
        neighbors = land.borders
        if list(owners) != list(range(len(owners))):
            touching: list[set[int]] = [set() for _name in names]
            for owner, others in zip(owners, land.borders, strict=True):
                touching[owner].update(owners[other] for other in others)
            neighbors = tuple(tuple(sorted(near - {at})) for at, near in enumerate(touching))
        return cls(land, tuple(names), tuple(owners), tuple(given), neighbors)

    def shown(self, region: int) -> str:
        return self.land.shown(self.names[region])

    def name(self, region: int) -> str:
        """Its name in the scenario. A remark spells it as it is `shown`."""
        return Name.of(self.names[region], self.shown(region))

    def districts_of(self, region: int) -> list[int]:
        return [district for district, owner in enumerate(self.owners) if owner == region]


def is_chinese(name: str) -> bool:
    return any(east_asian_width(letter) == "W" for letter in name)


def drawn_borders(picture: Sequence[Sequence[int]]) -> dict[tuple[int, int], tuple[int, int]]:
    """Each pair that shares a side of a cell, the lesser first, with the x and y of one such."""
    found: dict[tuple[int, int], tuple[int, int]] = {}
    above: Sequence[int] = [SEA] * len(picture[0])
    for y, row in enumerate(picture):
        for x, here in enumerate(row):
            for there in (row[x - 1] if x else SEA, above[x]):
                if here != there and SEA not in (here, there):
                    found.setdefault((min(here, there), max(here, there)), (x, y))
        above = row
    return found

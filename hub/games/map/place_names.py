"""The places that a scenario names, numbered in the order in which it names them.

Moves name regions and districts by these numbers, so the order can never change.
"""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hub.core import limits
from hub.core.errors import BadInput, KeyPath, Problem
from hub.core.i18n import _
from hub.core.text import fold
from hub.games.map.name_matching import LONGEST, tidy, typos


class Place(NamedTuple):
    name: str
    region: int
    district: int
    """For a whole region, its capital: the first district."""
    whole: bool


class PlaceNames:
    def __init__(self, districts: Mapping[str, Sequence[str]], problems: list[Problem]) -> None:
        self.regions: list[str] = []
        self.districts: list[str] = []
        self.owners: list[int] = []
        self.capitals: list[int] = []
        self.first_named: dict[str, KeyPath] = {}
        self._problems = problems
        self._by_typed: dict[str, Place] = {}
        self._by_folded: dict[str, Place] = {}
        for region, parts in districts.items():
            self._add_divided(region, parts)

    def place(self, typed: str, key: KeyPath) -> Place:
        """The place of this name. A name not met before is a new region."""
        if known := self._by_typed.get(typed):
            return known
        name = self._checked(typed, key)
        place = self._by_folded.get(fold(name))
        if place is None:
            place = self._add(name, key, len(self.regions), whole=True)
            self._add_district(name, place.region, key)
        elif _normal_width(place.name) != _normal_width(name):
            message = _(
                "'{0}' and '{1}' differ only in letter case. Spell one region the same way "
                "everywhere, or give two regions different names."
            )
            self._problems.append(Problem(message.format(place.name, name), key))
        self._by_typed[typed] = place
        return place

    def places(self, names: Sequence[str], key: KeyPath) -> list[Place]:
        known = self._by_typed.get
        return [known(name) or self.place(name, (*key, at)) for at, name in enumerate(names)]

    def find(self, typed: str) -> Place | None:
        return self._by_folded.get(fold(tidy(typed)))

    def likely_typos(self, declared: int) -> Iterator[Problem]:
        """Warnings for the regions after the first `declared`, which only a list has named."""
        message = _(
            "'{name}' has become a region of its own. Did you mean '{other}'? "
            'If not, give it a line in [neighbors]: "{name}" = []'
        )
        suspects = self.regions[declared:]
        for name, other in typos(suspects, self.first_named):
            yield Problem(
                message.format(name=name, other=other), self.first_named[name], None, True
            )
        for name in suspects:
            parts = unicodedata.normalize("NFKC", name).replace("、", ",").split(",")
            if len(parts) > 1 and any(map(self.find, parts)):
                message = _("'{name}' is read as one region. Put each name in quotes of its own.")
                yield Problem(message.format(name=name), self.first_named[name], warning=True)

    def _add_divided(self, typed: str, parts: Sequence[str]) -> None:
        region = len(self.regions)
        name = self._checked(typed, ("districts", typed))
        self._refuse_repeat(name, ("districts", typed))
        self._add(name, ("districts", typed), region, whole=True)
        for index, part in enumerate(parts or [typed]):
            key = ("districts", typed, index)
            district = self._checked(part, key)
            if district != name or name in self.districts[self.capitals[region] :]:
                self._refuse_repeat(district, key)
                self._add(district, key, region, whole=False)
            self._add_district(district, region, key)

    def _refuse_repeat(self, name: str, key: KeyPath) -> None:
        if known := self._by_folded.get(fold(name)):
            message = _("'{name}' is already named under '{region}'. Give each place its own name.")
            region = self.regions[known.region]
            self._problems.append(Problem(message.format(name=name, region=region), key))

    def _add(self, name: str, key: KeyPath, region: int, whole: bool) -> Place:
        place = self._by_folded[fold(name)] = Place(name, region, len(self.districts), whole)
        self.first_named[name] = key
        if whole:
            self.regions.append(name)
            self.capitals.append(place.district)
        return place

    def _add_district(self, name: str, region: int, key: KeyPath) -> None:
        if len(self.districts) == limits.MAP_REGIONS:
            raise BadInput(Problem(too_many_regions(), key))
        self.districts.append(name)
        self.owners.append(region)

    def _checked(self, typed: str, key: KeyPath) -> str:
        if len(typed) > LONGEST:
            message = _("This name is past the limit of {limit} characters. Shorten it.")
            raise BadInput(Problem(message.format(limit=LONGEST), key))
        name = tidy(typed)
        if not name:
            self._problems.append(Problem(_("This name is empty. Write one, or remove it."), key))
        return name


def too_many_regions() -> str:
    message = _("The map is past the limit of {limit:,} regions. Use fewer.")
    return message.format(limit=limits.MAP_REGIONS)


def too_many_borders() -> str:
    message = _("The map is past the limit of {limit:,} borders. Use fewer.")
    return message.format(limit=limits.MAP_BORDERS)


def _normal_width(name: str) -> str:
    return unicodedata.normalize("NFKC", name)

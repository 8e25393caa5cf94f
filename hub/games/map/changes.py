"""The three ways in which History changes who holds the land."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from hub.core.errors import IllegalMove
from hub.core.i18n import _
from hub.core.text import fold
from hub.games.map.atlas import Atlas


class Event(NamedTuple):
    """A change of borders by name, since later changes renumber the regions."""

    verb: str
    loser: str
    taker: str
    """Empty for a state that is born."""
    districts: int
    first_district: str
    recolored: int = 0


@dataclass(frozen=True)
class Change:
    """`annex` takes a region and its conqueror, `cede` a district and the region that gets it,
    and `split` the districts that break away. `history` and `recolor` move no border.
    """

    verb: str
    places: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.verb}:{','.join(map(str, self.places))}" if self.places else self.verb

    def made(self, atlas: Atlas, colors: Sequence[int]) -> tuple[Atlas, list[int]]:
        """The atlas and colors afterwards. Raises `IllegalMove`.

        A new region comes last, without a color. When one vanishes, those after it move up.
        """
        if not self.places:
            return atlas, list(colors)
        moved, taker = self.transfer(atlas)
        owners = list(atlas.owners)
        for district in moved:
            owners[district] = taker
        names, given, colors = list(atlas.names), list(atlas.given), list(colors)
        loser = atlas.owners[moved[0]]
        if taker == len(names):
            names.append(_unused(atlas.land.districts[moved[0]], names))
            given.append(0)
            colors.append(0)
        elif loser not in owners:
            del names[loser], given[loser], colors[loser]
            owners = [owner - (owner > loser) for owner in owners]
        return Atlas.of(atlas.land, names, owners, given), colors

    def as_event(self, atlas: Atlas, recolored: int = 0) -> Event:
        moved, taker = self.transfer(atlas)
        loser, first = atlas.names[atlas.owners[moved[0]]], atlas.land.districts[moved[0]]
        named = "" if self.verb == "split" else atlas.names[taker]
        return Event(self.verb, loser, named, len(moved), first, recolored)

    def transfer(self, atlas: Atlas) -> tuple[list[int], int]:
        """The districts that change hands, and the region that takes them."""
        if self.verb == "split":
            return self._breaking_away(atlas), len(atlas.names)
        subject, taker = self.places
        check_number(taker, atlas.names)
        check_number(subject, atlas.names if self.verb == "annex" else atlas.owners)
        moved = atlas.districts_of(subject) if self.verb == "annex" else [subject]
        if atlas.owners[moved[0]] == taker:
            raise IllegalMove(_("{name} holds that land already.").format(name=atlas.names[taker]))
        borders = atlas.land.borders
        if all(atlas.owners[near] != taker for district in moved for near in borders[district]):
            raise IllegalMove(
                _("{name} does not border that land.").format(name=atlas.names[taker])
            )
        return moved, taker

    def _breaking_away(self, atlas: Atlas) -> list[int]:
        moved = list(dict.fromkeys(self.places))
        check_number(max(moved), atlas.owners)
        owner = atlas.owners[moved[0]]
        if any(atlas.owners[district] != owner for district in moved):
            raise IllegalMove(_("Districts that break away together must be of one state."))
        if len(moved) == atlas.owners.count(owner):
            message = _("{name} must keep at least one district.")
            raise IllegalMove(message.format(name=atlas.names[owner]))
        return moved


def check_number(number: int, places: Sequence[object]) -> None:
    if number >= len(places):
        message = _("There is no place number {number}. They run from 0 to {last}.")
        raise IllegalMove(message.format(number=number, last=len(places) - 1))


def _unused(name: str, names: Sequence[str]) -> str:
    taken = set(map(fold, names))
    offers = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(offer for offer in offers if fold(offer) not in taken)

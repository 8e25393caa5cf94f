"""Painting a map: a brush for each region, and one for the next."""

from collections.abc import Sequence
from string import ascii_letters, digits
from typing import Any

from hub.core.brushes import EMPTY, Brush, BrushSet, Values, unused
from hub.core.errors import BadInput, KeyPath, Problem
from hub.core.i18n import _
from hub.core.text import fold, plain
from hub.games.map.build_atlas import GRID_SIZE
from hub.games.map.game import GAME
from hub.games.map.scenario import MapScenario

_MARKS = ascii_letters.swapcase() + digits
_SEA = "\n".join([EMPTY * 18] * 12)


class MapBrushSet(BrushSet):
    largest = GRID_SIZE
    replaces = ("generate",)
    rivals = ("neighbors", "approximate")

    def brushes(self, values: Values, drawn: Sequence[str]) -> list[Brush]:
        legend = _legend(values)
        names = legend or {mark: mark for mark in drawn if mark != EMPTY}
        # Without a legend, a and A would be two regions whose names differ only in case.
        taken = [*names, *drawn, *(() if legend else map(str.swapcase, drawn))]
        known = {EMPTY, *names, *map(str.swapcase, names)}
        unnamed = [mark for mark in drawn if mark not in known]
        return [
            *(Brush(mark + _other_case(mark, legend), name) for mark, name in names.items()),
            *(Brush(mark, _("new region")) for mark in (*unnamed, *unused(_MARKS, taken))),
            Brush(EMPTY, _("sea"), "empty"),
        ]

    def first(self, values: Values, seed: int) -> dict[str, Any]:
        if not values.keys() & {"generate", "neighbors", "districts"}:
            return {"grid": _SEA}
        dealt = GAME.deal(MapScenario.read(values), seed)
        if dealt.grid is None:
            # Until the author says otherwise, a half-done drawing must not contradict the list.
            sketch = {"approximate": True} if "neighbors" in values else {}
            return {**sketch, "grid": _SEA, "legend": _initials(dealt.atlas.land.districts)}
        drawn = {key: value for key, value in dealt.data().items() if key not in self.rivals}
        return {key: value for key, value in drawn.items() if key not in values}

    def needs(self, values: Values, brush: Brush) -> dict[KeyPath, str]:
        mark, legend = brush.marks[0], _legend(values)
        if not legend or mark in legend or mark == EMPTY:
            return {}
        taken = set(map(fold, legend.values()))
        names = (_("Region {number}").format(number=n) for n in range(1, len(taken) + 2))
        return {("legend", mark): next(name for name in names if fold(name) not in taken)}


def _legend(values: Values) -> dict[str, str]:
    legend = values.get("legend")
    pairs = legend.items() if isinstance(legend, dict) else ()
    return {mark: plain(str(name)) for mark, name in pairs if len(mark) == 1 and mark != EMPTY}


def _other_case(mark: str, legend: dict[str, str]) -> str:
    """A legend's letter stands for its other case too, unless that has an entry of its own."""
    other = mark.swapcase()
    return other if legend and len(other) == 1 and other not in legend else ""


def _initials(names: Sequence[str]) -> dict[str, str]:
    if len(names) > len(_MARKS):
        message = _("This map has too many regions to draw from nothing: the most is {most}.")
        raise BadInput(Problem(message.format(most=len(_MARKS)), ("neighbors",)))
    legend: dict[str, str] = {}
    for name in names:
        own = "".join(mark for mark in name.upper() if mark in _MARKS)
        legend[unused(own + _MARKS, list(legend))] = name
    return legend


BRUSHES = MapBrushSet()

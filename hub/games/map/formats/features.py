"""What GeoJSON and TopoJSON share: JSON, and named features that become a scenario."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from hub.core import limits
from hub.core.errors import suggest
from hub.core.i18n import _
from hub.core.text import Source, fold
from hub.games.map.formats.outlines import Outline, Ring, borders
from hub.games.map.formats.raster import rasterize
from hub.games.map.name_matching import LONGEST, tidy
from hub.games.map.picture import spelled_out
from hub.games.map.place_names import too_many_borders, too_many_regions

Json = dict[str, Any]

_NAMING = ("name", "name_en", "admin", "name_long", "title", "label", "nom", "nombre", "名称")
_WITHOUT_AREA = (None, "Point", "MultiPoint", "LineString", "MultiLineString")
_FARTHEST = 1e12
_MOST_LISTS = 6_000_000
"""More would take over a gigabyte. Real coordinates fill the largest file with fewer."""


class Malformed(Exception):
    """A fault in one feature. Whoever catches it knows which."""


def mentions(source: Source, pattern: str) -> bool:
    """Whether the file starts like a JSON object, and holds this pattern."""
    return bool(re.match(r"\s*\{", source.text) and re.search(pattern, source.text))


def parse(source: Source) -> Json:
    text = source.text
    if text.count("[") + 3 * text.count("{") > _MOST_LISTS:
        message = _("The file is past the limit of {limit:,} points. Simplify its outlines.")
        raise source.fault(message.format(limit=_MOST_LISTS))
    try:
        document: Json = json.loads(text)
    except json.JSONDecodeError as error:
        message = _("The JSON is broken or cut short here ({reason}). Export the file again.")
        raise source.fault(message.format(reason=error.msg), error.lineno, error.colno) from None
    except ValueError:
        raise source.fault(_("The JSON holds a number with thousands of digits."), 1) from None
    except RecursionError:
        raise source.fault(_("The JSON is nested too deeply to be a map."), 1) from None
    return document


def listed(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(_("Its coordinates are not nested in lists as its type requires."))
    return value


def points(values: Any) -> Ring:
    """A height, or anything else after x and y, is dropped."""
    try:
        line = [(point[0] + 0.0, point[1] + 0.0) for point in listed(values)]
    except (TypeError, LookupError, OverflowError):
        raise Malformed(_("A position in it is not two numbers, like [12.5, 41.9].")) from None
    if not all(abs(x) < _FARTHEST and abs(y) < _FARTHEST for x, y in line):
        raise Malformed(_("A position in it is not a finite number of a sensible size."))
    return line


def scenario_of(
    source: Source,
    features: list[Any],
    options: Mapping[str, str],
    outline_of: Callable[[Json], Outline],
) -> Json:
    if len(features) > limits.MAP_REGIONS:
        raise source.fault(too_many_regions())
    names = _names(source, features, options.get("name"))
    regions, skipped = [], []
    for number, (feature, name) in enumerate(zip(features, names, strict=True), 1):
        try:
            outline = outline_of(table(feature))
        except Malformed as error:
            message = _("Feature {number} ({name}): {fault}")
            raise source.fault(message.format(number=number, name=name, fault=error)) from None
        if outline:
            regions.append((name, outline))
        else:
            skipped.append(name)
    if not regions:
        raise source.fault(_("The file has no polygons, so there are no regions to color."))
    if skipped:
        message = _("Features without an area were skipped: {count}, such as '{name}'.")
        source.warn(message.format(count=len(skipped), name=skipped[0]))
    outlines = [outline for _name, outline in regions]
    if (neighbors := borders(outlines)) is None:
        raise source.fault(too_many_borders())
    names = _told_apart(source, [name for name, _outline in regions])
    keys = spelled_out(names, neighbors, rasterize(outlines))
    return {"approximate": True, **keys}


def table(value: Any) -> Json:
    if not isinstance(value, dict):
        raise Malformed(_("It is not an object in braces."))
    return value


def outline(geometry: Any, key: str, ring_of: Callable[[Any], Ring]) -> Outline:
    """The polygons of a geometry, whose rings are under `key`."""
    polygons = []
    for polygon in _polygons(geometry, key):
        rings = [ring for ring in map(ring_of, listed(polygon)) if ring]
        if any(len(ring) < 3 and ring[0] != ring[-1] for ring in rings):
            raise Malformed(_("A ring in it has fewer than three positions."))
        if rings:
            polygons.append([ring if ring[0] == ring[-1] else [*ring, ring[0]] for ring in rings])
    return polygons


def _polygons(geometry: Any, key: str) -> Iterator[Any]:
    waiting = [geometry]
    while waiting:
        part = waiting.pop()
        kind = None if part is None else table(part).get("type")
        if kind == "Polygon":
            yield part.get(key)
        elif kind == "MultiPolygon":
            yield from listed(part.get(key))
        elif kind == "GeometryCollection":
            waiting += listed(part.get("geometries"))
        elif kind not in _WITHOUT_AREA or (kind is None and part and key in part):
            raise Malformed(_("Its geometry has no known type, such as Polygon or MultiPolygon."))


def _names(source: Source, features: list[Any], wanted: str | None) -> list[str]:
    """By the property that is wanted, or one that looks like a name; else by id or by number."""
    features = [feature if isinstance(feature, dict) else {} for feature in features]
    tables = [feature.get("properties") for feature in features]
    tables = [found if isinstance(found, dict) else {} for found in tables]
    keys = {fold(key): key for key in dict.fromkeys(key for found in tables for key in found or ())}
    if wanted and fold(wanted) not in keys and fold(wanted) != "id":
        message = _("No feature has a property named '{name}'.").format(name=wanted)
        raise source.fault(f"{message} {suggest(wanted, [*keys.values(), 'id'])}")
    likely = [*_NAMING, *(key for key in keys if "name" in key)]
    choices = [fold(wanted)] if wanted else likely
    key = next((keys[choice] for choice in choices if choice in keys), None)
    if key is None and keys and not wanted:
        message = _("No property looks like a name. Choose one with --name: {names}.")
        source.warn(message.format(names=", ".join(list(keys.values())[:15])))
    return [
        _text((found or {}).get(key)) or _text(feature.get("id")) or str(number)
        for number, (feature, found) in enumerate(zip(features, tables, strict=True), 1)
    ]


def _text(value: Any) -> str:
    return tidy(str(value)[: LONGEST - 10]) if isinstance(value, str | int | float) else ""


def _told_apart(source: Source, names: list[str]) -> list[str]:
    taken, seen, unique = set(map(fold, names)), Counter[str](), []
    for name in names:
        key, offer = fold(name), name
        seen[key] += 1
        while seen[key] > 1 and fold(offer := f"{name} ({seen[key]})") in taken:
            seen[key] += 1
        taken.add(fold(offer))
        unique.append(offer)
    if renamed := [new for old, new in zip(names, unique, strict=True) if old != new]:
        message = _("Features with one name were numbered, like '{name}'. --name picks another.")
        source.warn(message.format(name=renamed[0]))
    return unique

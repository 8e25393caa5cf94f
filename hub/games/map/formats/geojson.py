"""GeoJSON (RFC 7946): each feature with an area is a region."""

from collections.abc import Mapping

from hub.core.game import Importer
from hub.core.i18n import _
from hub.core.text import Source
from hub.games.map.formats import features
from hub.games.map.formats.features import Json
from hub.games.map.formats.outlines import Outline


def _recognizes(source: Source) -> bool:
    return features.mentions(source, r'"(?:Feature(?:Collection)?|features|coordinates)"')


def _read(source: Source, options: Mapping[str, str]) -> Json:
    document = features.parse(source)
    found = [document]
    if document.get("type") == "FeatureCollection" or "features" in document:
        found = document.get("features", "")
    elif document.get("type") == "GeometryCollection":
        found = document.get("geometries", "")
    if not isinstance(found, list):
        raise source.fault(_("The collection has no list of features. Export the file again."), 1)
    return features.scenario_of(source, found, options, _outline)


def _outline(feature: Json) -> Outline:
    if feature.get("type") == "Feature" and "geometry" not in feature:
        raise features.Malformed(_("It has no geometry."))
    return features.outline(feature.get("geometry", feature), "coordinates", features.points)


GEOJSON = Importer("GeoJSON", _recognizes, _read, ("name",))

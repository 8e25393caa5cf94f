"""Draws outlines as a coarse picture with square cells."""

import math
from collections.abc import Sequence
from itertools import pairwise

from hub.games.map.atlas import SEA
from hub.games.map.formats.outlines import Outline, Ring
from hub.games.map.picture import fit_in

_SIZE = (110, 76)
_LARGEST_ENLARGEMENT = 4
_CELLS_A_REGION = 24
_SCREEN_PIXELS = 10_000
_LEAP = 300
"""A step of more degrees than this crosses the date line."""


def rasterize(outlines: Sequence[Outline]) -> list[list[int]]:
    outlines = _flattened(outlines)
    left, top, right, bottom = _extent(outlines)
    crowding = math.sqrt(len(outlines) * _CELLS_A_REGION / math.prod(_SIZE))
    enlargement = min(_LARGEST_ENLARGEMENT, max(1, crowding))
    cell = max((right - left) / _SIZE[0], (bottom - top) / _SIZE[1], 1e-12) / enlargement
    width, height = (max(1, round(side / cell)) for side in (right - left, bottom - top))
    picture = [[SEA] * width for _y in range(height)]
    homes = {}
    for region, outline in enumerate(outlines):
        for polygon in sorted(outline, key=lambda polygon: len(polygon[0])):
            rings = [[((x - left) / cell, (y - top) / cell) for x, y in ring] for ring in polygon]
            _fill(picture, rings, region)
            x, y = (sum(values) / len(values) for values in zip(*rings[0], strict=True))
            homes[region] = int(x), int(y)
    fit_in(picture, homes)
    return picture


def _fill(picture: list[list[int]], rings: list[Ring], region: int) -> None:
    """Take the cells whose centers are inside an odd number of the rings."""
    crossings: dict[int, list[float]] = {}
    for ring in rings:
        for (x1, y1), (x2, y2) in pairwise(ring):
            first, last = math.ceil(min(y1, y2) - 0.5), math.ceil(max(y1, y2) - 0.5)
            for y in range(first, min(last, len(picture))):
                crossings.setdefault(y, []).append(x1 + (y + 0.5 - y1) * (x2 - x1) / (y2 - y1))
    for y, places in crossings.items():
        row = picture[y]
        columns = sorted(max(0, min(len(row), math.ceil(x - 0.5))) for x in places)
        for start, end in zip(columns[::2], columns[1::2], strict=False):
            row[start:end] = [region] * (end - start)


def _extent(outlines: Sequence[Outline]) -> tuple[float, float, float, float]:
    rings = [ring for outline in outlines for polygon in outline for ring in polygon]
    xs, ys = ([point[axis] for ring in rings for point in ring] for axis in (0, 1))
    return min(xs), min(ys), max(xs), max(ys)


def _flattened(outlines: Sequence[Outline]) -> Sequence[Outline]:
    """With y running down, and for degrees, with the world cut open where there is no land."""
    left, top, right, bottom = _extent(outlines)
    if max(-left, right) > 360.5 or max(-top, bottom) > 90.5:
        if max(-left, right, -top, bottom) < _SCREEN_PIXELS:
            return outlines
        return [
            [[[(x, -y) for x, y in ring] for ring in polygon] for polygon in outline]
            for outline in outlines
        ]
    whole = [[list(map(_unbroken, polygon)) for polygon in outline] for outline in outlines]
    seam = _seam(whole) if right - left > 180 else left - 1
    squeeze = math.cos(math.radians((top + bottom) / 2))
    return [
        [[_projected(ring, seam, squeeze) for ring in polygon] for polygon in outline]
        for outline in whole
    ]


def _unbroken(ring: Ring) -> Ring:
    """The ring without leaps at the date line. One that circles a pole is closed through it."""
    leaps = (
        at for at, (one, other) in enumerate(pairwise(ring), 1) if abs(one[0] - other[0]) > _LEAP
    )
    if start := next(leaps, 0):
        ring = ring[start:] + ring[1 : start + 1]
    turns, whole = 0, [ring[0]]
    for (x1, _y1), (x2, y2) in pairwise(ring):
        turns += (x1 - x2 > _LEAP) - (x2 - x1 > _LEAP)
        whole.append((x2 + 360 * turns, y2))
    if turns:
        pole = math.copysign(90, ring[0][1])
        whole += [(whole[-1][0], pole), (whole[0][0], pole), whole[0]]
    return whole


def _seam(outlines: Sequence[Outline]) -> float:
    """The longitude in the middle of the widest stretch without land."""
    land: set[int] = set()
    for ring in (polygon[0] for outline in outlines for polygon in outline):
        west, east = math.floor(min(ring)[0]), math.floor(max(ring)[0])
        land.update(degree % 360 for degree in range(west, min(east, west + 360) + 1))
    degrees = sorted(land)
    gap, start = max((b - a, a) for a, b in pairwise([*degrees, degrees[0] + 360]))
    return start + (gap + 1) / 2 if gap > 2 else -180


def _projected(ring: Ring, seam: float, squeeze: float) -> Ring:
    middle = (min(ring)[0] + max(ring)[0]) / 2
    shift = (middle - seam) % 360 - middle
    return [((x + shift) * squeeze, -y) for x, y in ring]

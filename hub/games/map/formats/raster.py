"""Draws shapes as a coarse picture with square cells."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely import MultiPolygon, STRtree

from hub.games.map.atlas import SEA
from hub.games.map.picture import fit_in

_SIZE = (110, 76)
_LARGEST_ENLARGEMENT = 4
_CELLS_A_REGION = 24
_SCREEN_PIXELS = 10_000


def rasterize(shapes: Sequence[MultiPolygon], in_degrees: bool) -> list[list[int]]:
    parts, owners = shapely.get_parts(shapes, return_index=True)
    parts = _projected(parts, in_degrees)
    left, top, right, bottom = shapely.total_bounds(parts)
    crowding = math.sqrt(len(shapes) * _CELLS_A_REGION / math.prod(_SIZE))
    enlargement = min(_LARGEST_ENLARGEMENT, max(1, crowding))
    cell = max((right - left) / _SIZE[0], (bottom - top) / _SIZE[1]) / enlargement
    width, height = (max(1, round(side / cell)) for side in (right - left, bottom - top))
    ys, xs = np.divmod(np.arange(width * height), width)
    centers = STRtree(shapely.points(left + (xs + 0.5) * cell, top + (ys + 0.5) * cell))
    cells = np.full(width * height, SEA)
    homes = {}
    # The largest come first, so that an enclave is drawn on top.
    for at in np.argsort(-shapely.area(parts)):
        cells[centers.query(parts[at], "intersects")] = owner = int(owners[at])
        if owner not in homes:
            home = parts[at].point_on_surface()
            homes[owner] = int((home.x - left) / cell), int((home.y - top) / cell)
    picture: list[list[int]] = cells.reshape(height, width).tolist()
    fit_in(picture, homes)
    return picture


def _projected(parts: np.ndarray, in_degrees: bool) -> np.ndarray:
    """With y running down, and for degrees, with the world cut open where there is no land."""
    extent = left, low, right, high = shapely.total_bounds(parts)
    points, of_part = shapely.get_coordinates(parts, return_index=True)
    if in_degrees:
        wests, easts = shapely.bounds(parts)[:, ::2].T
        seam = _seam(wests, easts) if right - left > 180 else left - 1
        turns = np.floor(((wests + easts) / 2 - seam) / 360)
        points[:, 0] -= 360 * turns[of_part]
        points[:, 0] *= max(0.05, math.cos(math.radians((low + high) / 2)))
    if in_degrees or np.abs(extent).max() >= _SCREEN_PIXELS:
        points[:, 1] *= -1
    return np.asarray(shapely.set_coordinates(parts.copy(), points))


def _seam(wests: np.ndarray, easts: np.ndarray) -> float:
    """The longitude in the middle of the widest stretch without land."""
    spans = set(zip(map(math.floor, wests), map(math.floor, easts), strict=True))
    degrees = sorted(
        {at % 360 for west, east in spans for at in range(west, min(east, west + 360) + 1)}
    )
    gap, start = max((b - a, a) for a, b in pairwise([*degrees, degrees[0] + 360]))
    return start + (gap + 1) / 2 if gap > 2 else -180

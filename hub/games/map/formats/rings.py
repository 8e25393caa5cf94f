"""Outlines as files hold them: rings of positions, which may cross the date line."""

import math
from collections.abc import Sequence
from itertools import pairwise

Ring = list[tuple[float, float]]
"""A closed line, which ends where it starts."""
Outline = list[list[Ring]]
"""A region's polygons, each an outer ring and its holes."""

_LEAP = 300
"""A step of more degrees than this crosses the date line."""


def is_in_degrees(outlines: Sequence[Outline]) -> bool:
    rings = (polygon[0] for outline in outlines for polygon in outline)
    return all(abs(x) <= 360.5 and abs(y) <= 90.5 for ring in rings for x, y in ring)


def unbroken(ring: Ring) -> Ring:
    """The ring without leaps at the date line. One that circles a pole is closed through it."""
    if max(ring)[0] - min(ring)[0] <= _LEAP or all(abs(x) == 180 for x, _y in ring):
        return ring
    steps = enumerate(pairwise(ring), 1)
    start = next((at for at, (one, other) in steps if abs(one[0] - other[0]) > _LEAP), 0)
    ring = ring[start:] + ring[1 : start + 1]
    turns, whole = 0, [ring[0]]
    for (x1, _y1), (x2, y2) in pairwise(ring):
        turns += (x1 - x2 > _LEAP) - (x2 - x1 > _LEAP)
        whole.append((x2 + 360 * turns, y2))
    if turns:
        pole = math.copysign(90, ring[0][1])
        whole += [(whole[-1][0], pole), (whole[0][0], pole), whole[0]]
    return whole

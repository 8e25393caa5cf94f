"""Regions as outlines, and the borders that follow from their geometry."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hub.core import limits

Ring = list[tuple[float, float]]
"""A closed line, which ends where it starts."""

Outline = list[list[Ring]]
"""A region's polygons, each an outer ring and its holes."""

_Segment = tuple[tuple[float, float], tuple[float, float]]


def borders(outlines: Sequence[Outline]) -> list[set[int]] | None:
    """For each region, those that share a stretch of its boundary. `None` past the limit.

    A shared point is no border, and nearby points are never snapped, which would invent some.
    """
    neighbors: list[set[int]] = [set() for _outline in outlines]
    ends = 0
    for region, others in _meetings(outlines):
        new = set(others) - neighbors[region] - {region}
        neighbors[region] |= new
        for other in new:
            neighbors[other].add(region)
        ends += len(new)
        if ends > limits.MAP_BORDERS:
            return None
    return neighbors


def _meetings(outlines: Sequence[Outline]) -> Iterator[tuple[int, Iterable[int]]]:
    owners: dict[_Segment, tuple[int, ...]] = {}
    for region, outline in enumerate(outlines):
        alone, met = (region,), set()
        for ring in (ring for polygon in outline for ring in polygon):
            for one, other in pairwise(ring):
                if one != other:
                    segment = (one, other) if one < other else (other, one)
                    earlier = owners.setdefault(segment, alone)
                    if earlier[-1] != region:
                        met.add(earlier)
                        owners[segment] = earlier + alone
        yield region, set().union(*met)
    yield from _overlaps((segment, held[0]) for segment, held in owners.items() if len(held) == 1)


def _overlaps(segments: Iterable[tuple[_Segment, int]]) -> Iterator[tuple[int, Iterable[int]]]:
    """Where one long side meets two short ones, the segments differ but lie on one line."""
    lines: dict[tuple[float | None, float], list[tuple[float, float, int]]] = {}
    for ((x1, y1), (x2, y2)), region in segments:
        if x1 == x2:
            lines.setdefault((None, x1), []).append((y1, y2, region))
        else:
            line = (y2 - y1) / (x2 - x1), (y1 * x2 - y2 * x1) / (x2 - x1)
            lines.setdefault(line, []).append((x1, x2, region))
    for stretches in (stretches for stretches in lines.values() if len(stretches) > 1):
        reaches: dict[int, float] = {}
        for start, end, region in sorted(stretches):
            reaches = {other: reach for other, reach in reaches.items() if reach > start}
            yield region, reaches
            reaches[region] = max(end, reaches.get(region, end))

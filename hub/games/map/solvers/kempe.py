"""Kempe's method: when a vertex has no color left, free one by swapping two along a chain."""

import random
from itertools import permutations

from hub.core.i18n import N_
from hub.core.solver import Work
from hub.games.map.solvers.best_known import BestKnown
from hub.games.map.solvers.graph import BLANK, YieldTimer, lowest_free

_RANDOM_SWAPS = 40
_PAIRS = 60


def kempe(
    search: BestKnown, colors: int, chance: random.Random, stretch: bool = False
) -> Work[None]:
    """Offer a coloring if swaps find one. With `stretch`, take another color when they fail."""
    edges = search.graph.edges
    draft = [BLANK] * len(edges)
    for vertex, near in enumerate(edges):
        color = lowest_free({draft[other] for other in near})
        if color >= colors:
            if not (yield from _make_room(search, draft, vertex, colors, chance)):
                if not stretch:
                    return
                colors += 1
            color = lowest_free({draft[other] for other in near})
        draft[vertex] = color
        search.steps += 1
        if search.pace.due(3 + len(near) // 8):
            yield search.showing(N_("Coloring in order"), draft, vertex)
    yield from search.offer(draft)


def _make_room(
    search: BestKnown, draft: list[int], vertex: int, colors: int, chance: random.Random
) -> Work[bool]:
    edges = search.graph.edges
    for _swap_round in range(_RANDOM_SWAPS if colors > 1 else 0):
        around: list[list[int]] = [[] for _color in range(colors)]
        for other in edges[vertex][: search.graph.earlier[vertex]]:
            around[draft[other]].append(other)
        if not all(around):
            return True
        rare = sorted(range(colors), key=lambda color: (len(around[color]), chance.random()))[:9]
        pairs = list(permutations(rare, 2))[:_PAIRS]
        longest = 8
        # Most vertices can be freed by a short chain, and a long one may span the whole map.
        while pairs:
            for pair in pairs.copy():
                chain = yield from _chain(search, draft, around[pair[0]], pair, longest)
                if not chain.isdisjoint(around[pair[1]]):
                    pairs.remove(pair)
                elif len(chain) <= longest:
                    yield from _swap(search, draft, chain, pair)
                    return True
            longest *= 8
        one, other = chance.sample(range(colors), 2)
        start = [chance.choice(around[one])]
        chain = yield from _chain(search, draft, start, (one, other), len(edges))
        yield from _swap(search, draft, chain, (one, other))
    return False


def _chain(
    search: BestKnown, draft: list[int], start: list[int], pair: tuple[int, ...], longest: int
) -> Work[set[int]]:
    """All that is joined to `start` through two colors, or the first part if that is too long."""
    edges, pace = search.graph.edges, YieldTimer()
    chain, queue = set(start), start.copy()
    for vertex in queue:
        for other in edges[vertex]:
            if draft[other] in pair and other not in chain:
                chain.add(other)
                queue.append(other)
        if len(chain) > longest:
            break
        if pace.due(1 + len(edges[vertex]) // 12):
            yield None
    if search.pace.due(len(chain) * (1 + len(edges[start[0]]) // 12)):
        yield None
    return chain


def _swap(
    search: BestKnown, draft: list[int], chain: set[int], pair: tuple[int, ...]
) -> Work[None]:
    for vertex in chain:
        draft[vertex] = sum(pair) - draft[vertex]
    search.steps += 1
    if search.pace.due(10 + len(chain) // 8):
        yield search.showing(N_("Chain swap"), draft, *chain)

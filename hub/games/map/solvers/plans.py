"""How each solver spends its time on the searches, until the bounds meet."""

import random
from collections.abc import Callable, Sequence
from itertools import islice

from hub.core.solver import Work
from hub.games.map.solvers import bounds, greedy, local
from hub.games.map.solvers.exact import backtrack
from hub.games.map.solvers.graph import graph_of
from hub.games.map.solvers.kempe import kempe
from hub.games.map.solvers.search import Search

Method = Callable[[Search, int, random.Random], Work[None]]
"""Tries for a coloring with so many colors, and tells the search what it learns."""

_GLANCE = 60
_SLICE = 8
_PLANAR_DEGENERACY = 5


def begin(
    neighbors: Sequence[Sequence[int]], given: Sequence[int], limit: int | None
) -> Work[Search]:
    """A search with a quick lower bound, which for most maps is the true one."""
    search = Search((yield from graph_of(neighbors, given)), limit)
    yield from islice(bounds.cliques(search), _GLANCE)
    if search.lower == 3:
        yield from islice(bounds.odd_wheel(search), 4 * _GLANCE)
    yield search.resting()
    return search


def best(search: Search, chance: random.Random) -> Work[None]:
    yield from _dsatur_unless_flat(search, chance)
    yield from _share_time(
        search,
        (3, _again(search, backtrack, chance, rising=True)),
        (7, _again(search, local.tabu, chance)),
        (4, _again(search, local.weighting, chance)),
        (1, _lower_bounds(search)),
    )


def exact(search: Search, chance: random.Random) -> Work[None]:
    lanes = [(1, _again(search, backtrack, chance))]
    if search.limit is None:
        yield from _dsatur(search)
        lanes.append((1, _again(search, backtrack, chance, rising=True)))
    yield from _share_time(search, *lanes)


def tabu(search: Search, chance: random.Random) -> Work[None]:
    # From DSATUR's coloring there would be nothing to watch on most maps.
    if search.limit is None:
        yield from search.offer([])
    yield from _share_time(search, (1, _again(search, local.tabu, chance)))


def chains(search: Search, chance: random.Random) -> Work[None]:
    yield from kempe(search, search.limit or search.lower, chance, stretch=search.limit is None)


def _dsatur(search: Search) -> Work[None]:
    colors, _order = yield from greedy.dsatur(search.graph)
    yield from search.offer(colors)


def _dsatur_unless_flat(search: Search, chance: random.Random) -> Work[None]:
    """Kempe's swaps four-color what may be planar far sooner than any search."""
    if max(search.graph.earlier) <= _PLANAR_DEGENERACY:
        yield from search.offer([])
        if not search.settled and search.target >= 4:
            yield from kempe(search, max(4, search.limit or search.lower), chance)
    if not search.settled:
        yield from _dsatur(search)


def _lower_bounds(search: Search) -> Work[None]:
    yield from bounds.mycielski(search)
    yield from bounds.cliques(search)


def _again(
    search: Search, method: Method, chance: random.Random, rising: bool = False
) -> Work[None]:
    """Aim a method just under the best coloring or, if `rising`, at the lower bound."""

    def aim() -> int:
        return search.limit or (search.lower if rising else search.target)

    while not search.settled:
        colors = aim()
        for step in method(search, colors, chance):
            yield step
            if aim() != colors:
                break
        yield search


def _share_time(search: Search, *lanes: tuple[int, Work[None]]) -> Work[None]:
    """Give each lane its share of turns. Turns are counted, so a seed always plays the same."""
    while not search.settled:
        for share, lane in lanes:
            for step in islice(lane, share * _SLICE):
                yield step
                if search.settled:
                    return

"""How each solver spends its time on the searches, until the bounds meet."""

import random
from collections.abc import Callable, Sequence
from itertools import islice

from hub.core.solver import Work
from hub.games.map.solvers import bounds, greedy, local_search
from hub.games.map.solvers.best_known import BestKnown
from hub.games.map.solvers.exact import backtrack
from hub.games.map.solvers.graph import graph_of
from hub.games.map.solvers.kempe import kempe

Method = Callable[[BestKnown, int, random.Random], Work[None]]
"""Tries for a coloring with so many colors, and tells the search what it learns."""

_GLANCE = 15
_SMALL = 1000
_SLICE = 8
_PLANAR_DEGENERACY = 5


def begin(
    neighbors: Sequence[Sequence[int]], given: Sequence[int], limit: int | None
) -> Work[BestKnown]:
    """A search with a quick lower bound, which for most maps is the true one."""
    search = BestKnown((yield from graph_of(neighbors, given)), limit)
    yield from islice(bounds.greedy_cliques(search), _GLANCE)
    if len(search.graph.edges) <= _SMALL:
        yield from islice(bounds.cliques(search), 5 * _GLANCE)
    if search.lower == 3:
        yield from islice(bounds.odd_wheel(search), _GLANCE)
    yield search.resting()
    return search


def best(search: BestKnown, chance: random.Random) -> Work[None]:
    yield from _first_coloring(search, chance)
    yield from _share_time(
        search,
        (3, _again(search, backtrack, chance, rising=True)),
        (7, _again(search, local_search.tabu, chance)),
        (4, _again(search, local_search.weighting, chance)),
        (1, _lower_bounds(search)),
    )


def exact(search: BestKnown, chance: random.Random) -> Work[None]:
    lanes = [(1, _again(search, backtrack, chance))]
    if search.limit is None:
        yield from _dsatur(search)
        lanes.append((1, _again(search, backtrack, chance, rising=True)))
    yield from _share_time(search, *lanes)


def tabu(search: BestKnown, chance: random.Random) -> Work[None]:
    # From DSATUR's coloring there would be nothing to watch on most maps.
    if search.limit is None:
        yield from search.offer([])
    yield from _share_time(search, (1, _again(search, local_search.tabu, chance)))


def chains(search: BestKnown, chance: random.Random) -> Work[None]:
    yield from kempe(search, search.limit or search.lower, chance, stretch=search.limit is None)


def _dsatur(search: BestKnown) -> Work[None]:
    colors, _order = yield from greedy.dsatur(search.graph)
    yield from search.offer(colors)


def _first_coloring(search: BestKnown, chance: random.Random) -> Work[None]:
    """Kempe's swaps four-color what may be planar far sooner than any search."""
    colors = search.limit or max(4, search.lower)
    if max(search.graph.earlier) <= _PLANAR_DEGENERACY and colors >= 4:
        yield from kempe(search, colors, chance)
    if not search.settled:
        yield from _dsatur(search)


def _lower_bounds(search: BestKnown) -> Work[None]:
    if search.lower == 3:
        yield from bounds.odd_wheel(search)
    yield from bounds.mycielski(search)
    yield from bounds.cliques(search)


def _again(
    search: BestKnown, method: Method, chance: random.Random, rising: bool = False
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


def _share_time(search: BestKnown, *lanes: tuple[int, Work[None]]) -> Work[None]:
    """Give each lane its share of turns. Turns are counted, so a seed always plays the same."""
    while not search.settled:
        for share, lane in lanes:
            for step in islice(lane, share * _SLICE):
                yield step
                if search.settled:
                    return

"""Methods that color each region once, and never take a color back."""

import heapq
import random
from collections.abc import Sequence

from hub.core.i18n import N_
from hub.core.solver import Work
from hub.games.map.solvers.best_known import BestKnown
from hub.games.map.solvers.graph import BLANK, Graph, YieldTimer, lowest_free

RESTARTS = 200


def dsatur(graph: Graph) -> Work[tuple[list[int], list[int]]]:
    """Brélaz's method. Gives the colors, and the order in which the vertices got them."""
    edges, pace = graph.edges, YieldTimer()
    colors = [BLANK] * len(edges)
    order: list[int] = []
    seen: list[set[int]] = [set() for _vertex in edges]
    blank_near = list(map(len, edges))
    queue = [(0, -degree, vertex) for vertex, degree in enumerate(blank_near)]
    queue += [(-len(edges), 0, anchor) for anchor in graph.anchors]
    heapq.heapify(queue)
    while len(order) < len(edges):
        vertex = heapq.heappop(queue)[2]
        if colors[vertex] == BLANK:
            color = colors[vertex] = lowest_free(seen[vertex])
            order.append(vertex)
            for other in edges[vertex]:
                blank_near[other] -= 1
                if colors[other] == BLANK and color not in seen[other]:
                    seen[other].add(color)
                    heapq.heappush(queue, (-len(seen[other]), -blank_near[other], other))
            if pace.due(3 + len(edges[vertex]) // 2):
                yield None
        elif pace.due(2):
            yield None
    return colors, order


def at_random(
    search: BestKnown, palette: Sequence[int], chance: random.Random
) -> Work[list[int] | None]:
    """The classic method: each region in turn draws a color that no neighbor has.

    Gives the regions' colors, or `None` if some region was left without one in every round.
    """
    graph, pace = search.graph, YieldTimer()
    for _round in range(RESTARTS):
        colors = [graph.anchors.get(vertex, 0) for vertex in range(len(graph.edges))]
        for vertex in graph.vertex_of:
            if colors[vertex]:
                continue
            taken = {colors[other] for other in graph.edges[vertex]}
            free = [color for color in palette if color not in taken]
            search.steps += 1
            if not free:
                yield search.showing(N_("Starting again"), [c - 1 for c in colors], vertex)
                break
            colors[vertex] = chance.choice(free)
            if pace.due(3 + (len(taken) + len(palette)) // 10):
                yield None
        else:
            return colors
    return None

"""Parts of a map that need many colors on their own: cliques, odd wheels, Mycielski graphs."""

from hub.core.solver import Work
from hub.games.map.solvers.best_known import BestKnown, Proof
from hub.games.map.solvers.graph import YieldTimer, bits

_APEXES = 3
_MYCIELSKI_VERTICES = 1000


def greedy_cliques(search: BestKnown) -> Work[None]:
    """Grow a clique from each vertex, always by the densest neighbor that is left."""
    graph, pace = search.graph, YieldTimer()
    dense = next((v for v, count in enumerate(graph.earlier) if count < v), len(graph.edges))
    search.prove(Proof(dense, "clique", tuple(range(dense))))
    for last, earlier in enumerate(graph.earlier):
        if earlier < len(search.clique):
            continue
        clique, among = [last], set(graph.edges[last][:earlier])
        while among and len(clique) + len(among) > len(search.clique):
            clique.append(min(among))
            near = graph.edges[clique[-1]]
            among.intersection_update(near)
            if pace.due(2 + len(near) // 20):
                yield None
        if len(clique) > len(search.clique):
            search.prove(Proof(len(clique), "clique", tuple(clique)))


def cliques(search: BestKnown) -> Work[None]:
    """Find the largest clique, by branch and bound among each vertex's earlier neighbors."""
    graph, pace = search.graph, YieldTimer()
    masks = yield from graph.masks()
    for last, earlier in enumerate(graph.earlier):
        if earlier < len(search.clique):
            continue
        clique = [last]
        among = masks[last] & ((1 << last) - 1)
        stack = [(among, _with_color_bounds(masks, among))]
        while stack:
            among, ranked = stack.pop()
            if not ranked or len(clique) + ranked[-1][1] <= len(search.clique):
                clique.pop()
                continue
            vertex = ranked.pop()[0]
            clique.append(vertex)
            common = among & masks[vertex]
            stack += (among ^ 1 << vertex, ranked), (common, _with_color_bounds(masks, common))
            if not common and len(clique) > len(search.clique):
                search.prove(Proof(len(clique), "clique", tuple(clique)))
            if pace.due((3 + len(stack[-1][1])) * (1 + last // 2000)):
                yield None


def _with_color_bounds(masks: list[int], among: int) -> list[tuple[int, int]]:
    """Vertices, each with the size of the largest clique that it and those before could hold."""
    ranked, size = [], 0
    while among:
        size += 1
        apart = among
        while apart:
            bit = apart & -apart
            vertex = bit.bit_length() - 1
            ranked.append((vertex, size))
            among ^= bit
            apart &= ~(masks[vertex] | bit)
    return ranked


def odd_wheel(search: BestKnown) -> Work[None]:
    """Find a vertex whose neighbors hold an odd ring. Most real maps need 4 colors for that."""
    graph, pace = search.graph, YieldTimer()
    for hub in range(graph.core(3)):
        around = set(graph.edges[hub])
        parents: dict[int, int] = {}
        for root in graph.edges[hub]:
            level = [] if root in parents else [root]
            parents.setdefault(root, root)
            while level:
                peers, following = set(level), []
                for vertex in level:
                    for other in around.intersection(graph.edges[vertex]):
                        if other in peers:
                            search.prove(Proof(4, "wheel", (hub, *_ring(parents, vertex, other))))
                            return
                        if other not in parents:
                            parents[other] = vertex
                            following.append(other)
                    if pace.due(2 + len(graph.edges[vertex]) // 20):
                        yield None
                level = following


def _ring(parents: dict[int, int], one: int, other: int) -> list[int]:
    """Two neighbors at one depth of a search tree close an odd ring with their ancestors."""
    up, down = [], []
    while one != other:
        up.append(one)
        down.append(other)
        one, other = parents[one], parents[other]
    return [*up, one, *reversed(down)]


def mycielski(search: BestKnown) -> Work[None]:
    """Peel off layers that each cost a color, which sees what cliques miss without triangles.

    Take an apex, and a part in which each vertex has a twin beside the apex with all of its
    neighbors. If the part used the apex's color, those vertices could take their twins' colors
    instead. So the whole needs one color more than the part. The apex's own neighbors always are
    such a part, and that alone would find a clique.
    """
    size = search.graph.core(search.lower)
    if size > _MYCIELSKI_VERTICES:
        return
    masks = yield from search.graph.masks()
    part, bound = (1 << size) - 1, 0
    while part:
        apexes = sorted(bits(part), key=lambda vertex: -(masks[vertex] & part).bit_count())
        inner = [masks[apexes[0]] & part]
        for apex in apexes[:_APEXES]:
            inner.append((yield from _twinned(masks, part, apex)))
        part = max(inner, key=lambda some: sum((masks[v] & some).bit_count() for v in bits(some)))
        bound += 1
    search.prove(Proof(bound, "mycielski"))


def _twinned(masks: list[int], part: int, apex: int) -> Work[int]:
    twins, pace = [masks[twin] for twin in bits(masks[apex] & part)], YieldTimer()
    inner = part & ~masks[apex] & ~(1 << apex)
    for vertex in bits(inner):
        near = masks[vertex] & inner
        if all(near & twin != near for twin in twins):
            inner ^= 1 << vertex
        if pace.due(2 + len(twins) // 8):
            yield None
    yield None
    return inner

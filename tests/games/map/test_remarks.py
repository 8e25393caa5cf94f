"""The remarks of the map solvers, checked on the graph by rules that share no code with them."""

import networkx as nx
import pytest

from hub.games.map.game import GAME
from tests.support.explaining import doing, remarks_of
from tests.support.maps import match_of, random_neighbors, solve


def lowest_free(graph, colors, region):
    return min(set(range(1, len(graph) + 9)) - {colors.get(near) for near in graph[region]})


def pictures(remarks):
    """Each remark, with the coloring that its facts add up to."""
    colors = {}
    for remark in remarks:
        colors = {} if remark.forgets else colors
        colors = colors | {name: fact.color for name, fact in remark.facts.items()}
        yield remark, {name: color for name, color in colors.items() if color}


def dense(seed):
    graph = nx.gnp_random_graph(22, 0.45, seed)
    return {str(vertex): list(map(str, graph[vertex])) for vertex in graph}


@pytest.mark.parametrize("name", ["first-fit", "largest-first", "dsatur"])
def test_greedy_methods_color_as_in_the_textbook(name):
    for seed in range(40):
        neighbors = random_neighbors(seed, most=12)
        graph, given = nx.Graph(neighbors), dict.fromkeys(list(neighbors)[1:][: seed % 2], 3)
        match = match_of(seed, neighbors=neighbors, given=given)
        colors, listed = dict(given), match.state.atlas.names
        remarks, run = remarks_of(match, name)
        for remark in doing("color", remarks):
            blank = [region for region in listed if region not in colors]
            saturation = {
                one: len({colors[near] for near in graph[one] if near in colors}) for one in blank
            }
            if name == "dsatur":
                assert (
                    remark.values["saturation"] == saturation[remark.at] == max(saturation.values())
                )
            else:
                assert remark.at == (
                    blank[0] if name == "first-fit" else max(blank, key=graph.degree)
                )
            colors[remark.at] = lowest_free(graph, colors, remark.at)
            assert remark.values["color"] == colors[remark.at]
        assert colors == run.result()["coloring"]


@pytest.mark.parametrize("name", [solver.name for solver in GAME.solvers])
def test_explaining_changes_no_result(name):
    for seed in range(12):
        neighbors = dense(seed) if seed < 2 and name != "tabu" else random_neighbors(seed, most=9)
        keys = {"given": dict.fromkeys(list(neighbors)[: seed % 2], 2)}
        keys |= {"colors": 9} if name == "tabu" else {"colors": 3} if seed % 3 == 2 else {}
        plain, explained = (match_of(seed, neighbors=neighbors, **keys) for _twice in "12")
        remarks, run = remarks_of(explained, name)
        assert run.result() | {"seconds": 0} == solve(plain, name) | {"seconds": 0}
        assert all(remark.sentence for remark in remarks)


@pytest.mark.parametrize("name", ["exact", "kempe", "classic"])
def test_no_picture_has_a_clash_and_each_claim_holds(name):
    seen = set()
    for seed in range(6):
        graph = nx.Graph(dense(seed))
        keys = {"colors": 6} if name == "classic" else {}
        remarks = remarks_of(match_of(seed, neighbors=dense(seed), **keys), name, 1500)[0]
        for remark, colors in pictures(remarks):
            seen.add(does := remark.kind.does)
            assert all(colors.get(a, a) != colors.get(b, b) for a, b in graph.edges)
            around = (
                {colors[near] for near in graph[remark.at] if near in colors} if remark.at else ()
            )
            if does == "color":
                assert colors[remark.at] == remark.values["color"]
                assert remark.values.get("saturation", len(around)) == len(around)
            elif does == "chain":
                assert {colors[region] for region in remark.lit} <= {
                    remark.values["a"],
                    remark.values["b"],
                }
            elif does == "swap" and remark.kind.line == 6:
                assert remark.values["a"] not in around
            elif does == "restart":
                assert len(around) == 6
    assert {"exact": {"backtrack"}, "kempe": {"chain", "swap"}, "classic": {"restart"}}[
        name
    ] <= seen


def test_tabu_search_counts_its_clashes_truly():
    changes = clashes = 0
    for seed in range(4):
        edges = nx.Graph(dense(seed)).edges
        for remark, colors in pictures(remarks_of(match_of(neighbors=dense(seed)), "tabu", 200)[0]):
            before, clashes = clashes, sum(colors.get(a, a) == colors.get(b, b) for a, b in edges)
            if "change" in remark.values:
                changes += 1
                assert clashes - before == remark.values["change"]
    assert changes > 20

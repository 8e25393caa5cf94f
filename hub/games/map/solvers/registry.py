"""The map solvers: each runs a strategy, and then plays the coloring that it found."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from hub.core.i18n import N_, _, ngettext
from hub.core.solver import OutOfTime, Solver, Solving, Step, Work
from hub.core.state import Outcome, Status
from hub.games.map.changes import Change
from hub.games.map.rules import MapView, event
from hub.games.map.solvers import greedy, strategies
from hub.games.map.solvers.best_known import BestKnown

Strategy = Callable[[BestKnown, random.Random], Work[None]]


def _begin(view: MapView) -> Work[BestKnown]:
    """Only the given colors are kept: a person's own may be what stands in the way."""
    given = [view.color(region) if view.is_given(region) else 0 for region in view.regions]
    yield None
    neighbors = [view.neighbors(region) for region in view.regions]
    return (yield from strategies.begin(neighbors, given, view.colors))


def _with_strategy(strategy: Strategy, view: MapView, chance: random.Random) -> Solving:
    search = yield from _begin(view)
    try:
        if not search.settled:
            yield from strategy(search, chance)
    except OutOfTime:
        search.resting()
        if not search.found:
            raise
    if not search.found:
        return (yield from _give_up(view, search))
    return (yield from _play(view, search, search.graph.on_map(search.best), view.regions))


def _dsatur(view: MapView, chance: random.Random) -> Solving:
    search = yield from _begin(view)
    if search.settled:
        return (yield from _give_up(view, search))
    search.method = N_("DSATUR")
    colors, order = yield from greedy.dsatur(search.graph)
    search.steps = len(order)
    yield from search.offer(colors)
    coloring, regions = search.graph.on_map(colors), search.regions(order)
    if search.found:
        return (yield from _play(view, search, coloring, regions))
    stuck = next(at for at, vertex in enumerate(order) if colors[vertex] >= search.target)
    if not view.in_history:
        for region in regions[stuck:]:
            coloring[region] = 0
        yield from _play(view, search, coloring, regions[:stuck])
    message = _("No color is left for {name}, and DSATUR never goes back.")
    return Outcome(Status.FAILED, message.format(name=view.name(regions[stuck])))


def _classic(view: MapView, chance: random.Random) -> Solving:
    search = yield from _begin(view)
    if search.settled:
        return (yield from _give_up(view, search))
    colors = yield from greedy.at_random(search, range(1, view.palette_size + 1), chance)
    if colors is None:
        yield search.resting()
        message = _("In each of {rounds} rounds, some region was left without a color.")
        return Outcome(Status.FAILED, message.format(rounds=greedy.RESTARTS))
    search.method = N_("At random")
    yield from search.offer(colors)
    coloring = [colors[vertex] for vertex in search.graph.vertex_of]
    return (yield from _play(view, search, coloring, view.regions))


def _give_up(view: MapView, search: BestKnown) -> Solving:
    yield search.resting()
    if search.lower <= search.target:
        return Outcome(Status.FAILED, _("No swap of a chain left a color free."))
    message = ngettext(
        "{count} color is too few. {reason}", "{count} colors are too few. {reason}", search.target
    )
    reason = search.reason(view.name)
    return Outcome(Status.UNSOLVABLE, message.format(count=search.target, reason=reason))


def _play(
    view: MapView, search: BestKnown, coloring: Sequence[int], order: Iterable[int]
) -> Solving:
    changed = [region for region in order if view.color(region) != coloring[region]]
    if view.in_history:
        moves = [event(Change("recolor"), {region: coloring[region] for region in changed})]
    else:
        # Wrong colors go first, or the map might be finished on the way, with too many colors.
        wrong = (at for at in view.regions if view.color(at) not in (0, coloring[at]))
        moves = [view.paint(region, 0) for region in wrong if not view.is_given(region)]
        moves += [view.paint(region, coloring[region]) for region in changed]
    steps: list[Step] = [search.resting(), *moves]
    for step in steps:
        try:
            yield step
        except OutOfTime:
            continue  # The thinking is done, and a budget is no reason to leave the map half bare.
    return Outcome(Status.PLAYING)  # reached only in History, which no coloring ends


SOLVERS = (
    Solver(
        "best",
        N_("Closes in on the fewest colors from both sides, and proves it when it can."),
        partial(_with_strategy, strategies.best),
    ),
    Solver(
        "exact",
        N_("Tries every coloring that could work, backing out of dead ends. Sure, but slow."),
        partial(_with_strategy, strategies.exact),
    ),
    Solver(
        "kempe",
        N_("Frees a color by swapping two along a chain. Very fast on flat maps."),
        partial(_with_strategy, strategies.chains),
    ),
    Solver(
        "tabu",
        N_("Allows clashes, then mends them one by one without undoing its last steps."),
        partial(_with_strategy, strategies.tabu),
    ),
    Solver(
        "dsatur",
        N_("Always colors the region with the fewest choices left, and never goes back."),
        _dsatur,
    ),
    Solver(
        "classic",
        N_("Gives each region in turn a random free color, and starts again if it is stuck."),
        _classic,
    ),
)

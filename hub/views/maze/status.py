"""The maze's part of the panel."""

from collections.abc import Iterable, Iterator

from hub.core.i18n import N_, _
from hub.core.solver import Thought
from hub.games.maze.distances import Route
from hub.games.maze.layout import LEFT, RIGHT
from hub.games.maze.rules import MazeState
from hub.games.maze.solvers.breadth_first import Filling, TwoSearches
from hub.games.maze.solvers.depth_first import Stream
from hub.games.maze.solvers.flood_fill import Robot
from hub.games.maze.solvers.search import MazeSearch
from hub.games.maze.solvers.wall_follower import Walker
from hub.views import theme
from hub.views.look import Look
from hub.views.maze import look as marks
from hub.views.maze.caches import Slowly
from hub.views.maze.look import Tile
from hub.views.maze.render import glyph_of
from hub.views.panel import Chips, Gauge, Item, Note, Paragraph, Stat

_SEEN = Tile(marks.VISITED), N_("visited")
_NEXT = Tile(marks.FRONTIER), N_("frontier")
_ROUTE = Tile(marks.FLOOR, marks.ROUTE, LEFT | RIGHT), N_("route")
_BRANCH = Tile(marks.FLOOR, marks.BRANCH, LEFT | RIGHT)
_ROUTES = (_ROUTE[0], N_("best")), (Tile(marks.FLOOR, marks.TRAIL, LEFT | RIGHT), N_("yours"))
_LEGENDS: dict[type, tuple[tuple[Tile, str], ...]] = {
    MazeSearch: (_SEEN, _NEXT, (_BRANCH, N_("trying")), _ROUTE),
    TwoSearches: (_SEEN, _NEXT, (Tile(marks.FROM_EXIT), N_("from exit")), _ROUTE),
    Filling: ((Tile(marks.FILLED), N_("filled")), _SEEN, _ROUTE),
    Stream: (_SEEN, (_BRANCH, N_("way back"))),
    Walker: (_SEEN,),
    Robot: ((_BRANCH, N_("plan")), (Tile(marks.DIM_WALL), N_("not met"))),
}


def status(state: MazeState, best: Slowly[Route | None], timed: bool) -> Iterator[Item]:
    route, weighted = best.result, state.maze.weighted
    is_over = route is not None and state.cost > route.cost
    yield Stat(_("Steps"), state.steps)
    if weighted:
        yield Stat(_("Cost"), state.cost)
    if best.done and not route:
        yield Note(_("There is no way out."), theme.FAILURE)
    else:
        yield Stat(_("Cheapest") if weighted else _("Shortest"), route.cost if route else "...")
        yield Gauge(state.cost / route.cost if route else 0, theme.BAD if is_over else theme.GOOD)
    if timed:
        yield Stat(_("Time"), "{}:{:02}".format(*divmod(state.seconds, 60)))


def verdict(state: MazeState, route: Route, look: Look, classic: bool) -> Iterator[Item]:
    """A person's way out, beside the best one."""
    if state.cost == route.cost:
        yield Paragraph(_("No route is better."), theme.SUCCESS)
    else:
        yield Stat(_("Over by"), state.cost - route.cost, theme.KEY)
        yield _chips(_ROUTES, look, classic)


def legend(thought: Thought | None, look: Look, classic: bool) -> Item:
    return _chips(_LEGENDS.get(type(thought), ()), look, classic)


def _chips(entries: Iterable[tuple[Tile, str]], look: Look, classic: bool) -> Item:
    return Chips(
        [[glyph_of(tile, look, classic), (" " + _(label), theme.QUIET)] for tile, label in entries]
    )


def heat_key(look: Look) -> Item:
    shades = (glyph_of(Tile(mark), look, False) for mark in marks.heat(look)[::3])
    ramp = [(text[0], ink) for text, ink in shades]
    return Chips([[(_("near") + " ", theme.QUIET), *ramp, (" " + _("far"), theme.QUIET)]])

"""The maze's part of the panel."""

from collections.abc import Iterable, Iterator

from hub.core.durations import clock
from hub.core.i18n import N_, _
from hub.core.slicing import SlicedWork
from hub.core.solver import Thought
from hub.games.maze.distances import Route
from hub.games.maze.layout import LEFT, RIGHT
from hub.games.maze.rules import MazeState
from hub.views import theme
from hub.views.look import Look
from hub.views.maze import look as marks
from hub.views.maze.look import Tile
from hub.views.maze.render import glyph_of
from hub.views.panel import Chips, Gauge, Item, Note, Paragraph, Stat

_ROUTE, _BRANCH = (Tile(marks.FLOOR, line, LEFT | RIGHT) for line in (marks.ROUTE, marks.BRANCH))
_ROUTES = (_ROUTE, N_("best")), (Tile(marks.FLOOR, marks.TRAIL, LEFT | RIGHT), N_("yours"))
_SAMPLES = {name: Tile(ground) for name, ground in marks.GROUNDS.items()} | {"route": _ROUTE}


def status(state: MazeState, best: SlicedWork[Route | None], timed: bool) -> Iterator[Item]:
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
        yield Stat(_("Time"), clock(state.seconds))


def against_best(state: MazeState, route: Route, look: Look, classic: bool) -> Iterator[Item]:
    """Compares the player's route with the cheapest."""
    if state.cost == route.cost:
        yield Paragraph(_("No route is better."), theme.SUCCESS)
    else:
        yield Stat(_("Over by"), state.cost - route.cost, theme.KEY)
        yield _chips(_ROUTES, look, classic)


def legend(thought: Thought | None, look: Look, classic: bool) -> Item:
    names = thought.describe().marks if thought else ()
    return _chips(((_SAMPLES.get(name, _BRANCH), name) for name in names), look, classic)


def detour_legend(look: Look, classic: bool) -> Item:
    detour = Tile(marks.FLOOR, marks.DETOUR, LEFT | RIGHT), N_("detour")
    return _chips((detour, _ROUTES[0]), look, classic)


def _chips(entries: Iterable[tuple[Tile, str]], look: Look, classic: bool) -> Item:
    return Chips(
        [[glyph_of(tile, look, classic), (" " + _(label), theme.QUIET)] for tile, label in entries]
    )


def heat_key(look: Look) -> Item:
    shades = (glyph_of(Tile(mark), look, False) for mark in marks.heat(look)[::3])
    ramp = [(text[0], ink) for text, ink in shades]
    return Chips([[(_("near") + " ", theme.QUIET), *ramp, (" " + _("far"), theme.QUIET)]])

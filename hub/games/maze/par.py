"""A maze's par is its cheapest route."""

from hub.core.i18n import _
from hub.core.par import STEP_COUNT, Par, Unit
from hub.core.solver import Work
from hub.games.maze.distances import cheapest_route
from hub.games.maze.rules import MazeState

COST = Unit(lambda state: state.cost, lambda cost: _("cost {cost:,}").format(cost=cost))


def par_of(start: MazeState) -> Work[Par | None]:
    route = yield from cheapest_route(start)
    unit = COST if start.maze.weighted else STEP_COUNT
    return Par.within(unit, route.cost, 0.25) if route else None

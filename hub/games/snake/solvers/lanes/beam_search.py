"""A beam search for routes that reach the apple at one exact step and shut few gates."""

from operator import itemgetter
from typing import Any

from hub.core.solver import Work
from hub.games.snake.solvers.lanes.bitsets import BOTH
from hub.games.snake.solvers.lanes.forecast import Forecast

Partial = tuple[int, int, int, int, int, Any]
"""A route so far. A plain tuple, since millions are made:

- how many gates it shuts: the fewer, the more ways are left to the next apple
- the cell that it ends on
- the gates that it shuts, together with the old body
- its first cells, which the tail will have left again by the meal
- the gate of its last cell inside the corridor, to which a detour must come back in time
- the route one step shorter, or `None`
"""

WIDTH = 12
"""Routes kept at each step."""
STEPS_A_TURN = 32


def candidate_routes(
    forecast: Forecast, apple: int, corridor: list[int], free_from: dict[int, int]
) -> Work[list[list[int]]]:
    """A route for each side from which the apple was reached."""
    ways, shuts, opens = forecast.bitsets.ways, forecast.bitsets.shuts, forecast.bitsets.opens
    head, meal = forecast.body[-1], len(corridor) - 1
    # Only the body as it lies at the meal must be safe. Steps before this one are not part of it.
    lasting = meal - len(forecast.body)
    beam: list[Partial] = [(0, head, forecast.shut_at(meal), 0, 2 * head, None)]
    for step in range(1, meal):
        inside = corridor[step]
        longer: dict[int, Partial] = {}
        for route in beam:
            _cost, cell, shut, passed, anchor, _shorter = route
            barred = shut | passed if passed else shut
            for to, gate in ways[cell]:
                if barred >> gate & 1 or free_from.get(to, 0) > step or to == apple:
                    continue
                last_inside = gate if inside >> gate & 1 else anchor
                if last_inside != gate and not inside >> anchor & 1:
                    continue
                now_shut = (shut | shuts[to]) ^ opens[to] if step >= lasting else 0
                cost = now_shut.bit_count()
                if to not in longer or cost < longer[to][0]:
                    now_passed = passed | BOTH << 2 * to if step <= lasting else passed
                    longer[to] = (cost, to, now_shut, now_passed, last_inside, route)
        beam = sorted(longer.values(), key=itemgetter(0))[:WIDTH]
        if not beam:
            break
        if step % STEPS_A_TURN == 0:
            yield None
    return [
        [*_cells(route), apple]
        for route in beam
        for to, gate in ways[route[1]]
        if to == apple and not route[2] >> gate & 1
    ]


def _cells(route: Partial) -> list[int]:
    cells = []
    while route[-1]:
        cells.append(route[1])
        route = route[-1]
    return cells[::-1]

"""Four ways to find one pair's best link: the fewest turns, then the shortest.

They grow the same partial lines and drop any that cannot beat the best link so far. They differ
in which line they grow next, and that alone decides how much work they do.
"""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple

from hub.core.geometry import STEPS, Point
from hub.core.i18n import N_
from hub.core.solver import Description, Thought, Work
from hub.games.link.board import Route, TileBoard

MOST_TURNS = 2

Cost = tuple[int, int]
"""Turns, then length."""


class Line(NamedTuple):
    """A partial link."""

    route: Route
    heading: Point
    cost: Cost


@dataclass
class Probe:
    """The state of one search for a link."""

    board: TileBoard
    start: Point
    goal: Point
    line: Route = ()
    """The line being grown."""
    best: Route | None = None
    visited: set[Point] = field(default_factory=set)
    waiting: Callable[[], Iterator[Line]] = lambda: iter(())
    examined: int = 0

    def grow(self, line: Line) -> Iterator[Line]:
        """The lines that are one cell longer."""
        (x, y), (turns, length) = line.route[-1], line.cost
        self.line = line.route
        self.visited.add((x, y))
        self.examined += 1
        for heading in STEPS.values():
            tip = x + heading[0], y + heading[1]
            if heading == (-line.heading[0], -line.heading[1]):
                continue
            if tip != self.goal and not self.board.is_open(tip):
                continue
            if heading == line.heading:
                yield Line((*line.route[:-1], tip), heading, (turns, length + 1))
            elif not length or turns < MOST_TURNS:
                yield Line((*line.route, tip), heading, (turns + bool(length), length + 1))

    @property
    def first_line(self) -> Line:
        return Line((self.start,), (0, 0), (0, 0))


Probing = Generator[Probe, None, Route | None]
_UNBOUNDED: Cost = (MOST_TURNS + 1, 0)


def _backtracking(probe: Probe) -> Probing:
    """The newest line first. It remembers only the way back, so it may pass a cell many times."""
    return _exhaust(probe, deque.pop, lambda line: True)


def _fifo(probe: Probe) -> Probing:
    """The oldest line first. The first link that it meets is short, but may not be the best."""
    return _exhaust(probe, deque.popleft, partial(_improves, cheapest={}))


def _exhaust(
    probe: Probe, take: Callable[[deque[Line]], Line], keep: Callable[[Line], bool]
) -> Probing:
    """Grow every line that might yet beat the best link."""
    lines, bound = deque([probe.first_line]), _UNBOUNDED
    probe.waiting = lambda: iter(lines)
    while lines:
        line = take(lines)
        if line.cost >= bound:
            continue
        if line.route[-1] == probe.goal:
            probe.best, bound = line.route, line.cost
        else:
            lines += filter(keep, probe.grow(line))
            yield probe
    return probe.best


def _best_first(estimate: Callable[[Line, Point], Cost], probe: Probe) -> Probing:
    """The line with the least estimate first. No estimate is too high, so the first link wins."""
    order = count(0, -1)  # Of equal lines, the newest has come furthest.
    heap = [((0, 0), next(order), probe.first_line)]
    probe.waiting = lambda: (entry[-1] for entry in heap)
    cheapest: dict[tuple[Point, Point], Cost] = {}
    while heap:
        line = heapq.heappop(heap)[-1]
        if line.route[-1] == probe.goal:
            probe.best = line.route
            break
        for longer in probe.grow(line):
            least = estimate(longer, probe.goal)
            if least < _UNBOUNDED and _improves(longer, cheapest):
                heapq.heappush(heap, (least, next(order), longer))
        yield probe
    return probe.best


def _improves(line: Line, cheapest: dict[tuple[Point, Point], Cost]) -> bool:
    """Whether no line as good has entered this cell in this direction. If none has, note it."""
    way = line.route[-1], line.heading
    if line.cost >= cheapest.get(way, _UNBOUNDED):
        return False
    cheapest[way] = line.cost
    return True


def _cost_so_far(line: Line, goal: Point) -> Cost:
    return line.cost


def _cost_with_estimate(line: Line, goal: Point) -> Cost:
    """What the whole link would cost if nothing more stood in its way."""
    dx, dy = goal[0] - line.route[-1][0], goal[1] - line.route[-1][1]
    ahead = dx * line.heading[0] + dy * line.heading[1]
    aside = dx * line.heading[1] - dy * line.heading[0]
    turns = 2 if ahead < 0 else int(aside != 0)
    return line.cost[0] + turns, line.cost[1] + abs(dx) + abs(dy)


SEARCHES: dict[str, Callable[[Probe], Probing]] = {
    N_("Backtracking"): _backtracking,
    N_("FIFO bound"): _fifo,
    N_("Priority bound"): partial(_best_first, _cost_so_far),
    N_("A*"): partial(_best_first, _cost_with_estimate),
}


@dataclass
class Comparison(Thought):
    """The four searches, run one after another on the same two tiles."""

    probes: dict[str, Probe] = field(default_factory=dict)
    resting: bool = False
    """The latest search has finished."""

    @property
    def probe(self) -> Probe:
        return next(reversed(self.probes.values()))

    def describe(self) -> Description:
        """How many lines each search has examined."""
        return Description({name: probe.examined for name, probe in self.probes.items()})


def compare(board: TileBoard, start: Point, goal: Point) -> Work[Route | None]:
    comparison = Comparison()
    for name, search in SEARCHES.items():
        comparison.probes[name], comparison.resting = Probe(board, start, goal), False
        for _probe in search(comparison.probe):
            yield comparison
        comparison.resting = True
        yield comparison
    return comparison.probe.best

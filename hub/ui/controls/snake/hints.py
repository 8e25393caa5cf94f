"""Hints for a puzzle: the next steps of the shortest solution, or how far to undo."""

from typing import NamedTuple

from hub.core.analysis import point_of_no_return
from hub.core.geometry import Point
from hub.core.i18n import N_, _, ngettext
from hub.core.solver import Work
from hub.core.state import Status
from hub.core.timeline import Timeline
from hub.games.snake.rules import SnakeState
from hub.games.snake.solvers.position import Position
from hub.games.snake.solvers.puzzle import fewest_steps

SHOWN_STEPS = 4
WAYS = {"U": N_("Go up."), "D": N_("Go down."), "L": N_("Go left."), "R": N_("Go right.")}


class PuzzleHint(NamedTuple):
    text: str
    route: tuple[Point, ...] = ()


def puzzle_hint(timeline: Timeline[SnakeState]) -> Work[PuzzleHint]:
    position = Position.of(timeline.state.view())
    solution = yield from fewest_steps(position)
    if solution.status is Status.UNSOLVABLE and (moves := (yield from _moves_to_undo(timeline))):
        text = ngettext(
            "It cannot be solved from here. Undo {count:,} move.",
            "It cannot be solved from here. Undo {count:,} moves.",
            moves,
        )
        return PuzzleHint(text.format(count=moves))
    if not (route := solution.route):
        return PuzzleHint(solution.why_not)
    board, steps = position.board, len(route)
    left = ngettext("{count:,} step is left.", "{count:,} steps are left.", steps)
    shown = tuple(board.points[cell] for cell in position.up_to_meal(route[:SHOWN_STEPS]))
    way = _(WAYS[board.move(position.head, route[0])])
    return PuzzleHint(f"{way} {left.format(count=steps)}", shown)


def _moves_to_undo(timeline: Timeline[SnakeState]) -> Work[int]:
    """Back to the last position that is not proved lost. 0 if even the start is lost."""
    past = timeline.copy()

    def is_alive(position: int) -> Work[bool]:
        past.seek(position)
        solution = yield from fewest_steps(Position.of(past.state.view()))
        return solution.status is not Status.UNSOLVABLE

    first_lost = yield from point_of_no_return(is_alive, timeline.position)
    return timeline.position - first_lost + 1 if first_lost else 0

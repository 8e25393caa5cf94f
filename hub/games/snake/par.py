"""Snake's par: in steps for a puzzle, and otherwise in apples."""

import math

from hub.core.i18n import ngettext
from hub.core.par import STEP_COUNT, Par, Unit
from hub.core.solver import Work
from hub.games.snake.rules import SnakeState
from hub.games.snake.scenario import SnakeScenario
from hub.games.snake.solvers.position import Position
from hub.games.snake.solvers.puzzle import fewest_steps

APPLES = Unit(
    lambda state: state.score,
    lambda count: ngettext("{count:,} apple", "{count:,} apples", count).format(count=count),
    more_is_better=True,
)


def par_of(dealt: SnakeScenario, start: SnakeState) -> Work[Par | None]:
    """A snake gets in its own way once it is a few boards long, so par grows as the side does."""
    if start.modes.puzzle:
        route = (yield from fewest_steps(Position.of(start.view()))).route
        return Par.within(STEP_COUNT, len(route), 0.25) if route else None
    floor = len(dealt.board.floor)
    apples = min(floor - dealt.length, dealt.goal or 5 * math.isqrt(floor) // 2)
    return Par(APPLES, apples, math.ceil(apples / 2), math.ceil(apples / 5))

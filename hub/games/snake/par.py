"""Snake's par, in apples."""

import math

from hub.core.i18n import ngettext
from hub.core.par import Par, Unit
from hub.core.solver import Work
from hub.games.snake.rules import SnakeState
from hub.games.snake.scenario import SnakeScenario

APPLES = Unit(
    lambda state: state.score,
    lambda count: ngettext("{count:,} apple", "{count:,} apples", count).format(count=count),
    more_is_better=True,
)


def par_of(dealt: SnakeScenario, start: SnakeState) -> Work[Par | None]:
    """A snake gets in its own way once it is a few boards long, so par grows as the side does."""
    yield None
    floor = len(dealt.board.floor)
    apples = min(floor - dealt.length, 5 * math.isqrt(floor) // 2)
    return Par(APPLES, apples, math.ceil(apples / 2), math.ceil(apples / 5))

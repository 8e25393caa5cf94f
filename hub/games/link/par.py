"""Par is the score of a steady player, who never misses."""

from hub.core.i18n import ngettext
from hub.core.par import Par, Unit
from hub.games.link.rules import PAIR_POINTS, SECOND_POINTS
from hub.games.link.scenario import LinkScenario

SECONDS_A_PAIR = 3
COMBO = 5
"""The steady player's combos break after this many pairs."""

POINTS = Unit(
    lambda state: state.score,
    lambda count: ngettext("{count:,} point", "{count:,} points", count).format(count=count),
    more_is_better=True,
)


def par_of(dealt: LinkScenario) -> Par:
    pairs = dealt.board.pairs_left
    points = sum(PAIR_POINTS * (1 + pair % COMBO) for pair in range(pairs))
    left = dealt.time and max(0, dealt.time + (dealt.bonus - SECONDS_A_PAIR) * pairs)
    return Par.within(POINTS, points + SECOND_POINTS * left, 0.35)

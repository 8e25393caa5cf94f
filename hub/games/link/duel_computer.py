"""The computer as a duel opponent, with a speed and an error rate. It sees only its own board."""

import random
from dataclasses import dataclass
from itertools import islice

from hub.core.i18n import N_
from hub.core.seats import Turn
from hub.games.link.moves import MISS, spell_pair
from hub.games.link.rules import LinkState

CLASSIC_PAIRS = 72
MOST_PAIRS = 20
"""The most pairs that it chooses among. A board of very few faces has thousands."""


@dataclass(frozen=True)
class Strength:
    name: str
    summary: str
    seconds: float
    """For a pair, on average over the classic board."""
    slips: float
    """The share of its picks that fail."""

    def next_turn(self, side: LinkState, chance: random.Random) -> Turn:
        """Like a person, it finds pairs sooner as the board empties."""
        board = side.board
        crowding = 0.6 + 0.8 * min(1, board.pairs_left / CLASSIC_PAIRS)
        seconds = self.seconds * crowding * chance.uniform(0.5, 1.5)
        pairs = list(islice(board.pairs(), MOST_PAIRS))
        if not pairs or chance.random() < self.slips:
            return Turn(seconds, board.point(chance.choice(board.tiles())), MISS)
        pair = chance.choice(pairs)
        return Turn(seconds, board.point(pair[0]), spell_pair(board, pair))


STRENGTHS = (
    Strength(N_("Computer (easy)"), N_("Takes about 4 seconds a pair, and often slips."), 4, 0.08),
    Strength(N_("Computer (medium)"), N_("Takes about 3 seconds a pair."), 2.8, 0.04),
    Strength(N_("Computer (hard)"), N_("Takes under 2 seconds a pair, and never slips."), 1.6, 0),
)

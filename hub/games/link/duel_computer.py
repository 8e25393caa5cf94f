"""How the computer duels. It sees only its own board, and is as slow and careless as it is told."""

import random
from dataclasses import dataclass
from itertools import islice

from hub.core.geometry import Point
from hub.core.i18n import N_
from hub.core.state import Move
from hub.games.link.board import TileBoard
from hub.games.link.moves import MISS, spell_pair

CLASSIC_PAIRS = 72
GLANCE = 20
"""The most pairs that it chooses among. A board of very few faces has thousands."""


@dataclass(frozen=True)
class Strength:
    name: str
    summary: str
    seconds: float
    """For a pair, on average over the classic board."""
    slips: float
    """The share of its picks that fail."""


STRENGTHS = (
    Strength(N_("Computer (easy)"), N_("Takes about 4 seconds a pair, and often slips."), 4, 0.08),
    Strength(N_("Computer (medium)"), N_("Takes about 3 seconds a pair."), 2.8, 0.04),
    Strength(N_("Computer (hard)"), N_("Takes under 2 seconds a pair, and never slips."), 1.6, 0),
)


@dataclass(frozen=True)
class Turn:
    seconds: float
    first: Point
    """The tile that it selects on the way."""
    move: Move


def next_turn(board: TileBoard, strength: Strength, chance: random.Random) -> Turn:
    """Like a person, it finds pairs sooner as the board empties."""
    crowding = 0.6 + 0.8 * min(1, board.pairs_left / CLASSIC_PAIRS)
    seconds = strength.seconds * crowding * chance.uniform(0.5, 1.5)
    pairs = list(islice(board.pairs(), GLANCE))
    if not pairs or chance.random() < strength.slips:
        return Turn(seconds, board.point(chance.choice(board.tiles())), MISS)
    pair = chance.choice(pairs)
    return Turn(seconds, board.point(pair[0]), spell_pair(board, pair))

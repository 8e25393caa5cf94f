"""Clear the nearest pair, and never look ahead."""

import random
from itertools import islice

from hub.core.i18n import _
from hub.core.solver import Solving
from hub.core.state import Outcome, Status
from hub.games.link.board import Pair, TileBoard
from hub.games.link.moves import spell_pair
from hub.games.link.view import LinkView

MOST_COMPARED = 100
"""The most pairs that it compares. A board of very few faces has thousands."""


def solve(view: LinkView, chance: random.Random) -> Solving:
    while pairs := list(islice(view.board.pairs(), MOST_COMPARED)):
        pair = min(pairs, key=lambda pair: (_distance(view.board, pair), chance.random()))
        yield spell_pair(view.board, pair)
    return Outcome(Status.FAILED, _("No pair can clear."))


def _distance(board: TileBoard, pair: Pair) -> int:
    (x1, y1), (x2, y2) = map(board.point, pair)
    return abs(x1 - x2) + abs(y1 - y2)

"""Clear the nearest pair, and never look ahead."""

import random
from itertools import islice

from hub.core.i18n import ngettext
from hub.core.solver import Solving
from hub.core.state import Outcome, Status
from hub.games.link.board import Board, Pair
from hub.games.link.moves import spell_pair
from hub.games.link.view import LinkView

GLANCE = 100
"""The most pairs that it compares. A board of very few faces has thousands."""


def solve(view: LinkView, chance: random.Random) -> Solving:
    # Its own copy of the board is never reshuffled, so it sees where its play has led.
    board = view.board
    while pairs := list(islice(board.pairs(), GLANCE)):
        pair = min(pairs, key=lambda pair: (_distance(board, pair), chance.random()))
        yield spell_pair(board, pair)
        board = board.without(pair)
    message = ngettext(
        "Stuck with {count} pair left: only a reshuffle could go on.",
        "Stuck with {count} pairs left: only a reshuffle could go on.",
        board.pairs_left,
    )
    return Outcome(Status.FAILED, message.format(count=board.pairs_left))


def _distance(board: Board, pair: Pair) -> int:
    (x1, y1), (x2, y2) = map(board.point, pair)
    return abs(x1 - x2) + abs(y1 - y2)

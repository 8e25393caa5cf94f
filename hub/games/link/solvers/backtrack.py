"""Find a whole win first, then play it."""

import random

from hub.core.i18n import _
from hub.core.remarks import Say
from hub.core.solver import OutOfTime, Solving, Work
from hub.core.state import Outcome, Status
from hub.games.link.board import WALL, TileBoard
from hub.games.link.moves import spell_pair
from hub.games.link.solvers.search import pair_remark, search
from hub.games.link.solvers.search_pseudocode import PLAY
from hub.games.link.view import LinkView

SHAPE_EFFORT = 3000


def solve(view: LinkView, chance: random.Random, say: Say | None = None) -> Solving:
    board = view.board
    result = yield from search(board, chance, say).run()
    if not result.winnable:
        return Outcome(Status.UNSOLVABLE, (yield from why_lost(board, chance)))
    for pair in result.line:
        if say:
            remark = pair_remark(PLAY, view.board, pair)
            say(remark._replace(counts={"Pairs left": view.board.pairs_left}, forgets=True))
        try:
            yield spell_pair(board, pair)
        except OutOfTime:
            continue  # The answer is known, and the move was made before time was called.
    return None


def why_lost(board: TileBoard, chance: random.Random) -> Work[str]:
    """Say why a board cannot be won, and whether a reshuffle would help."""
    helps: bool | None = True  # Without walls, some two tiles are always linked.
    if WALL in board.cells:
        try:
            helps = (yield from search(board.blanked(), chance).run(SHAPE_EFFORT)).winnable
        except OutOfTime:
            helps = None
    if helps is None:
        return _("No order of pairs clears this board. A reshuffle may or may not help.")
    if helps:
        return _("No order of pairs clears this board as it stands. A reshuffle would help.")
    return _("Walls keep some tiles apart, so this board cannot be won. No reshuffle would help.")

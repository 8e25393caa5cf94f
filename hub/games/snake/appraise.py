"""Whether a level can be won, as far as that can be told without playing it."""

from hub.core.game import Appraisal
from hub.core.i18n import _
from hub.games.snake.board import SnakeBoard
from hub.games.snake.scenario import SnakeScenario
from hub.games.snake.solvers.lanes.layout import lanes_of


def appraise(scenario: SnakeScenario) -> Appraisal:
    board, body = scenario.board, scenario.body[::-1]
    if reason := _why_unfillable(board):
        return Appraisal(reason, False)
    lanes = lanes_of(board)
    if not lanes.can_fill or not (lanes.holds(body) or lanes.backwards.holds(body)):
        return Appraisal(_("no sure way to win was found"), None)
    if lanes.spares and scenario.solid_tail:
        return Appraisal(_("with a solid tail, the last apple takes luck"), None)
    return Appraisal(_("can be won"), True)


def _why_unfillable(board: SnakeBoard) -> str:
    """A winning snake is one path through all the floor. These are proofs that there is none."""
    if len(board.region(board.floor[0])) < len(board.floor):
        return _("cannot be won: walls part the floor")
    if sum(len(set(board.exits[cell].values())) == 1 for cell in board.floor) > 2:
        return _("cannot be won: a snake cannot lie in three dead ends")
    checkered = not board.wrap or board.width % 2 == board.height % 2 == 0
    dark = sum(sum(board.points[cell]) % 2 for cell in board.floor)
    if checkered and abs(len(board.floor) - 2 * dark) > 1:
        return _("cannot be won: as a checkerboard, the floor has too much of one color")
    return ""

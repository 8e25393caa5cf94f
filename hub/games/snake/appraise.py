"""Whether a level can be won: by search for a puzzle, and otherwise without playing it."""

from hub.core.game import Appraisal
from hub.core.i18n import _, ngettext
from hub.core.solver import Work
from hub.core.state import Status
from hub.games.snake.proofs import why_unfillable
from hub.games.snake.rules import SnakeState
from hub.games.snake.solvers.lanes.layout import lanes_of
from hub.games.snake.solvers.position import Position
from hub.games.snake.solvers.puzzle import fewest_steps


def appraise(start: SnakeState) -> Work[Appraisal]:
    yield None
    if not start.modes.puzzle:
        return _appraise_board(start)
    solution = yield from fewest_steps(Position.of(start.view()))
    if solution.status is Status.SOLVED:
        steps = len(solution.route)
        text = ngettext("par {count:,} step", "par {count:,} steps", steps)
        return Appraisal(text.format(count=steps), True)
    if solution.status is Status.UNSOLVABLE:
        return Appraisal(solution.why_not, False)
    return Appraisal(
        _("undecided after {count:,} positions").format(count=solution.positions), None
    )


def _appraise_board(start: SnakeState) -> Appraisal:
    board, body, modes = start.board, list(reversed(start.body)), start.modes
    must_fill = not modes.goal or modes.goal >= len(board.floor) - len(body)
    if must_fill and not (modes.portals or modes.bricks) and (reason := why_unfillable(board)):
        return Appraisal(reason, False)
    if modes.portals or modes.bricks or modes.poison:
        return Appraisal(_("no win is sure with portals, bricks or poison"), None)
    lanes = lanes_of(board)
    if not lanes.can_fill or not (lanes.holds(body) or lanes.backwards.holds(body)):
        return Appraisal(_("no sure way to win was found"), None)
    if must_fill and lanes.spares and start.solid_tail:
        return Appraisal(_("with a solid tail, the last apple takes luck"), None)
    return Appraisal(_("can be won"), True)

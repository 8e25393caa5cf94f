"""Quick proofs that a snake cannot fill a board."""

from hub.core.i18n import _
from hub.games.snake.board import SnakeBoard


def why_unfillable(board: SnakeBoard) -> str:
    """A winning snake is one path through all the floor. Empty unless there is clearly none."""
    if len(board.region(board.floor[0])) < len(board.floor):
        return _("cannot be won: walls part the floor")
    if sum(map(board.is_dead_end, board.floor)) > 2:
        return _("cannot be won: a snake cannot lie in three dead ends")
    dark = sum(sum(board.points[cell]) % 2 for cell in board.floor)
    if board.is_checkered and abs(len(board.floor) - 2 * dark) > 1:
        return _("cannot be won: as a checkerboard, the floor has too much of one color")
    return ""


def may_have_tour(board: SnakeBoard) -> bool:
    """False if clearly no loop covers the floor, or all of it but a spare cell."""
    return not (any(map(board.is_dead_end, board.floor)) or why_unfillable(board))

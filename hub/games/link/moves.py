"""The text of a move: `3,0-7,2` clears two tiles, `X` is a failed pair, and `T` is a second."""

import re

from hub.core.errors import IllegalMove, UnreadableMove
from hub.core.geometry import Point
from hub.core.i18n import _
from hub.core.state import Move
from hub.core.text import plain
from hub.games.link.board import Pair, TileBoard

MISS: Move = "X"
"""A failed pair. It names no tiles, so it still applies when undo has changed the board."""

_PAIR = re.compile(r"([0-9]{1,4}),([0-9]{1,4})-([0-9]{1,4}),([0-9]{1,4})")


def spell(one: Point, other: Point) -> Move:
    return f"{one[0]},{one[1]}-{other[0]},{other[1]}"


def spell_pair(board: TileBoard, pair: Pair) -> Move:
    return spell(board.point(pair[0]), board.point(pair[1]))


def points(move: Move) -> tuple[Point, Point]:
    match = _PAIR.fullmatch(move)
    if not match:
        message = _("'{move}' is not a move. Name two tiles by x and y, like 3,0-7,2.")
        raise UnreadableMove(message.format(move=plain(move[:40])))
    x1, y1, x2, y2 = map(int, match.groups())
    return (x1, y1), (x2, y2)


def legal_pair(board: TileBoard, move: Move) -> Pair:
    """The two cells that a move clears. Raises `UnreadableMove` or `IllegalMove`."""
    one, other = points(move)
    for x, y in (one, other):
        if board.face((x, y)) is None:
            raise IllegalMove(_("There is no tile at [{x}, {y}].").format(x=x, y=y))
    if one == other:
        raise IllegalMove(_("A pair is two different tiles."))
    if board.face(one) != board.face(other):
        raise IllegalMove(_("Those tiles have different faces."))
    pair = board.cell(one), board.cell(other)
    if not board.linked(*pair):
        raise IllegalMove(_("No line with at most two turns joins those tiles."))
    return pair

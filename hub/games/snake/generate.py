"""Choosing the starting body behind the head. A save holds the result, so this may change."""

from collections.abc import Sequence

from hub.core.geometry import OPPOSITE
from hub.games.snake.board import SnakeBoard
from hub.games.snake.solvers.lanes.lanes import Lanes
from hub.games.snake.solvers.lanes.layout import lanes_of

STRAIGHT = 12
"""At most this many cells behind the head are kept in line with it."""
TRIES = 25_000
"""Cells tried off the lanes, for each heading, before a length is said not to fit."""


def lay_out(
    board: SnakeBoard, head: int, length: int, apples: Sequence[int] = ()
) -> list[int] | None:
    """A body, head first, from which the autopilot can take over if the walls allow it."""
    if apples:
        return _any_body(board, head, length, apples)
    lanes = lanes_of(board)
    if lanes.place(head) not in lanes.along or length > len(lanes):
        return _any_body(board, head, length)
    bodies = [
        _body_on_lanes(way, head, neck, length)
        for way in (lanes.backwards, lanes)
        for neck in (way.along[way.place(head)], way.across[way.place(head)])
    ]
    return max(bodies, key=lambda body: _room_ahead(board, body))


def _body_on_lanes(lanes: Lanes, head: int, neck: int, length: int) -> list[int]:
    """Straight on through `neck` for as long as that is safe, then along a tour of the lanes."""
    board = lanes.board
    move, body = board.move(head, neck), [head]
    while len(body) < min(length, STRAIGHT):
        to = board.exits[body[-1]].get(move)
        if to is None or not lanes.holds([*body, to]):
            break
        body.append(to)
    return (body + lanes.tour_from(lanes.places(body)))[:length]


def _room_ahead(board: SnakeBoard, body: list[int]) -> tuple[int, bool]:
    """A player wants time before the first turn, and is used to starting to the right."""
    heading = OPPOSITE[board.move(body[0], body[1])] if len(body) > 1 else "R"
    cell, room, taken = body[0], 0, set(body)
    while room < 3 and (cell := board.exits[cell].get(heading, body[0])) not in taken:
        room += 1
    return room, heading == "R"


def _any_body(
    board: SnakeBoard, head: int, length: int, apples: Sequence[int] = ()
) -> list[int] | None:
    """Any body that leaves the head a way out: a depth-first search, tightest cell first."""

    def from_apples(cell: int) -> int:
        point = board.points[cell]
        return min((board.distance(point, board.points[apple]) for apple in apples), default=0)

    for ahead in sorted(board.exits[head].values(), key=from_apples):
        body, taken = [head], {head, ahead, *apples}
        choices = [_tightest_last(board, head, taken)]
        for _try in range(TRIES):
            if len(body) == length:
                return body
            if choices[-1]:
                body.append(choices[-1].pop())
                taken.add(body[-1])
                choices.append(_tightest_last(board, body[-1], taken))
            elif len(body) > 1:
                choices.pop()
                taken.remove(body.pop())
            else:
                break
    return [head] if length == 1 else None


def _tightest_last(board: SnakeBoard, cell: int, taken: set[int]) -> list[int]:
    def onward(at: int) -> list[int]:
        return [to for to in board.exits[at].values() if to not in taken]

    return sorted(onward(cell), key=lambda to: -(len(onward(to)) or 5))

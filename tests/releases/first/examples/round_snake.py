"""Fill an open board of even height by going round one cycle. Slow, and sure."""

from collections.abc import Iterator

from hub.api import Move, SnakeView


def solve(view: SnakeView) -> Iterator[Move]:
    while moves := view.legal_moves():
        x, y = view.head
        if x == 0:
            move = "U" if y > 0 else "R"
        elif y % 2 == 0:
            move = "R" if x < view.width - 1 else "D"
        else:
            move = "L" if x > 1 or y == view.height - 1 else "D"
        # At the start, the snake may face against the cycle.
        yield move if move in moves else moves[0]

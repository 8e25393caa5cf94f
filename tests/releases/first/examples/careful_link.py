"""Look one move ahead, and clear the pair that leaves the most pairs open."""

from collections.abc import Iterator

from hub.api import LinkView, Move


def solve(view: LinkView) -> Iterator[Move]:
    while moves := view.legal_moves():
        yield max(moves, key=lambda move: len(view.after(move).pairs()))

"""Help for a player: a hint, whether the board can still be won, and where it last could."""

import random
from collections.abc import Sequence

from hub.core.solver import Work
from hub.games.link.board import Pair, TileBoard
from hub.games.link.solvers.search import SearchResult, search

HINT_EFFORT = 3000
VERDICT_EFFORT = 20_000
REWIND_EFFORT = 1000
"""For each earlier position."""


def verdict(board: TileBoard, chance: random.Random) -> Work[SearchResult]:
    return search(board, chance).run(VERDICT_EFFORT)


def hint(board: TileBoard, chance: random.Random) -> Work[tuple[Pair | None, bool | None]]:
    """A pair to clear, and whether the board can be won without a reshuffle after it."""
    searching = search(board, chance)
    result = yield from searching.run(HINT_EFFORT)
    pairs = iter(result.line) if result.line else searching.options(board)
    return next(pairs, None), result.winnable


def last_winnable(boards: Sequence[TileBoard], chance: random.Random) -> Work[int | None]:
    """Given every board of a game so far: how many pairs back a win is known to exist."""
    for back, board in enumerate(reversed(boards)):
        effort = VERDICT_EFFORT if back in (0, len(boards) - 1) else REWIND_EFFORT
        if (yield from search(board, chance).run(effort)).winnable:
            return back
    return None

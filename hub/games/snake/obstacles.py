"""Choosing a fair cell for a brick or a poison fruit. Saves rely on this choice."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count
from typing import TYPE_CHECKING

from hub.core.chance import draw

if TYPE_CHECKING:
    from hub.games.snake.rules import SnakeState

STRIDE = 10_007
"""A prime above any number of cells, so that its multiples visit each cell once."""
MOST_TRIES = 200
"""Cells looked at for one obstacle."""


def obstacle_cell(state: SnakeState, purpose: str, index: int) -> int | None:
    """An empty cell that is not beside the head and does not cut the floor in two.

    One in the open is preferred, and then one that blocks no passage and makes no dead end.
    """
    cells = list(_shuffled_empty_cells(state, purpose, index))
    for cell in cells:
        if all(_free_around(state, cell)):
            return cell
    cells.sort(key=lambda cell: (_makes_dead_end(state, cell), _blocks_passage(state, cell)))
    return next((cell for cell in cells if not _cuts_floor(state, cell)), None)


def _shuffled_empty_cells(state: SnakeState, purpose: str, index: int) -> Iterator[int]:
    cells = list(compress(count(), state.empty_mask()))
    first = draw(state.seed, purpose, index, len(cells) or 1)
    beside_head = state.board.around(state.body[0])
    for number in range(min(len(cells), MOST_TRIES)):
        if (cell := cells[(first + number * STRIDE) % len(cells)]) not in beside_head:
            yield cell


def _free_around(state: SnakeState, cell: int) -> list[bool]:
    """The tail counts as free: the way to it is a passage too."""
    around, tail = state.board.around(cell), state.body[-1]
    return [near is not None and (near == tail or state.is_free(near)) for near in around]


def _blocks_passage(state: SnakeState, cell: int) -> bool:
    """Whether its free neighbors fall into several groups, as seen from this cell."""
    free = _free_around(state, cell)
    return sum(free[side] and not (free[side - 1] and free[side - 2]) for side in (0, 2, 4, 6)) > 1


def _makes_dead_end(state: SnakeState, cell: int) -> bool:
    return any(len(_ways(state, near) - {cell}) < 2 for near in _ways(state, cell))


def _cuts_floor(state: SnakeState, cell: int) -> bool:
    unreached = _ways(state, cell)
    queue = sorted(unreached)[:1]
    seen = {cell, *queue}
    for near in queue:
        unreached.discard(near)
        if not unreached:
            break
        queue += (fresh := _ways(state, near) - seen)
        seen |= fresh
    return bool(unreached)


def _ways(state: SnakeState, cell: int) -> set[int]:
    return set(state.board.exits[cell].values()).difference(state.poison)

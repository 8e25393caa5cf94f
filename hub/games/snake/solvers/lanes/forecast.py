"""Where the head can be at each coming step, given when the tail will free each cell.

These floods are estimates. They let the head wait anywhere, and ignore its own new track.
"""

from collections.abc import Sequence

from hub.core.solver import Work
from hub.games.snake.solvers.lanes.bitsets import BOTH, LaneBitsets

HORIZON = 100
"""An apple further away than this counts as being this far."""
STEPS_A_TURN = 100


class Forecast:
    """Made by `make_forecast`. It takes the tail to be solid, which is safe under either rule."""

    def __init__(self, bitsets: LaneBitsets, body: Sequence[int], shut: list[int]) -> None:
        self.bitsets, self.body, self._shut = bitsets, body, shut
        self._free = bitsets.cells ^ bitsets.set_of(body)
        self._head = BOTH << 2 * body[-1]

    def shut_at(self, meal: int) -> int:
        """The gates shut by as much of today's body as is left after eating at this step."""
        return self._shut[min(meal - 1, len(self.body))]

    def passable(self, apple: int, meal: int) -> Work[int]:
        """The gates to use for eating by this step, or 0 if the apple is out of reach.

        A shut gate counts if the head comes to it after the cell's other gate. It has then gone
        around a pocket, and a route that does so opens the gate on its way in.
        """
        bitsets, body = self.bitsets, self.body
        usable = bitsets.cells ^ self.shut_at(meal)
        free, reached, tried = self._free, self._head, 0
        for step in range(1, meal + 1):
            ahead = bitsets.ahead_of(reached)
            usable |= (ahead ^ tried) & bitsets.owners(tried)
            tried = ahead
            reached |= bitsets.owners(ahead & usable & free)
            if step <= len(body):
                free |= BOTH << 2 * body[step - 1]
            if step % STEPS_A_TURN == 0:
                yield None
        return usable if reached >> 2 * apple & 1 else 0

    def corridor(self, apple: int, meal: int, usable: int) -> Work[list[int]]:
        """Item `n` is the cells from which, after `n` steps, the apple can be eaten in time."""
        bitsets, body = self.bitsets, self.body
        usable &= self._free | bitsets.set_of(body[: meal - 1])
        cells = BOTH << 2 * apple
        corridor = [cells]
        for step in range(meal, 0, -1):
            cells |= bitsets.behind(cells & usable)
            corridor.append(cells)
            if 2 <= step <= len(body) + 1:
                usable ^= usable & BOTH << 2 * body[step - 2]
            if step % STEPS_A_TURN == 0:
                yield None
        return corridor[::-1]

    def outlook(self, enough: float) -> float:
        """The mean steps to an apple on any free cell. Stops counting at `enough`."""
        bitsets, body, shut = self.bitsets, self.body, self._shut
        free = unreached = self._free
        bits = free.bit_count()
        reached, total, enough = self._head, 0, enough * bits
        for gone in range(HORIZON):
            if not unreached or total >= enough:
                break
            total += unreached.bit_count()
            ahead = bitsets.ahead_of(reached) & free
            closed = shut[gone] if gone < len(body) else 0
            reached |= bitsets.owners(ahead ^ ahead & closed) | bitsets.enclosed(ahead)
            unreached ^= unreached & reached
            if gone < len(body):
                free |= BOTH << 2 * body[gone]
        return total / bits if bits else 0


def make_forecast(bitsets: LaneBitsets, body: Sequence[int]) -> Work[Forecast]:
    return Forecast(bitsets, body, (yield from bitsets.shut_by(body)))

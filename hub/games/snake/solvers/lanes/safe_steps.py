"""A rule for single steps that keeps a snake on the lanes from fencing cells off.

A step along a ring enters a new yard, and a step across a junction enters a new ring. A body that
meets itself in one of these areas closes a fence. So the head may enter an area where the body
still is only by the junction through which the body last left it.
"""

from collections.abc import Iterable

from hub.games.snake.solvers.lanes.lanes import Lanes


class SafeSteps:
    """Follows a track from the tail on. `gone` is how many of its first cells are free again."""

    def __init__(self, lanes: Lanes, body: Iterable[int]) -> None:
        self._along, self._across, self._areas = lanes.along, lanes.across, lanes.areas
        self.track = list(body)
        self._index = {cell: index for index, cell in enumerate(self.track)}
        self._last = {area: i for i, cell in enumerate(self.track) for area in self._areas[cell]}
        self._undo: list[tuple[int, int, int]] = []

    def is_free(self, cell: int, gone: int = 0) -> bool:
        return self._index.get(cell, -1) < gone

    def allows(self, cell: int, to: int, gone: int = 0) -> bool:
        along, across = self._along[cell], self._across[cell]
        if self._index.get(to, -1) >= gone:
            return False
        if along == across:
            return True
        ring, yard = self._areas[to]
        last = self._last.get(yard if to == along else ring, -1)
        if last < gone:
            return True
        # Two cells lead into the same junction if each one's way across is the other's way along.
        return self._along[self.track[last]] == across

    def advance(self, cell: int) -> None:
        (ring, yard), last = self._areas[cell], self._last
        self._undo.append((self._index.get(cell, -1), last.get(ring, -1), last.get(yard, -1)))
        self._index[cell] = last[ring] = last[yard] = len(self.track)
        self.track.append(cell)

    def retreat(self) -> None:
        """Take back the last `advance`."""
        cell = self.track.pop()
        ring, yard = self._areas[cell]
        self._index[cell], self._last[ring], self._last[yard] = self._undo.pop()

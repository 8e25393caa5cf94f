"""Numbering a match's moves without the clock's ticks, so that two runs can be kept in step."""

from array import array
from bisect import bisect_left, bisect_right

from hub.core.match import AnyMatch
from hub.core.state import TICK


class Steps:
    """Converts between positions, steps and seconds. It follows a match that is still played."""

    def __init__(self, match: AnyMatch) -> None:
        self._timeline, self._is_clock = match.timeline, match.game.is_clock
        self._cuts = -1
        self._update()

    def __len__(self) -> int:
        self._update()
        return self._read - len(self._clocks)

    @property
    def now(self) -> int:
        """Steps made up to the timeline's position."""
        return self.at(self._timeline.position)

    def at(self, position: int) -> int:
        self._update()
        return position - bisect_left(self._clocks, position)

    @property
    def seconds(self) -> int:
        """Ticks up to the timeline's position."""
        self._update()
        return bisect_left(self._ticks, self._timeline.position)

    @property
    def is_timed(self) -> bool:
        self._update()
        return bool(self._ticks)

    def position_before(self, step: int) -> int:
        """Just before this step, counted from 1; the end, if there is no such step."""
        self._update()
        clocks = self._clocks
        earlier = bisect_right(range(len(clocks)), step - 1, key=lambda at: clocks[at] - at)
        return min(self._read, step - 1 + earlier)

    def position_after(self, step: int) -> int:
        """Just after this step. The last one takes in the ticks that follow it."""
        if step >= len(self):
            return self._read
        return self.position_before(step) + 1 if step else 0

    def position_at_second(self, second: int) -> int:
        """With all the moves of that second made."""
        return self._ticks[second] if second < len(self._ticks) else self._read

    def _update(self) -> None:
        timeline = self._timeline
        if self._cuts != timeline.cuts:
            self._cuts, self._read = timeline.cuts, 0
            self._clocks, self._ticks = array("i"), array("i")
        fresh = timeline.moves[self._read :] if self._read else timeline.moves
        if clock := set(filter(self._is_clock, set(fresh))):
            self._clocks.extend(at for at, move in enumerate(fresh, self._read) if move in clock)
            self._ticks.extend(at for at, move in enumerate(fresh, self._read) if move == TICK)
        self._read = len(timeline.moves)

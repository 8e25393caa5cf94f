"""The updates that one connection has not been sent yet.

Nothing is queued for it. A slow connection gets the moves that it lacks, and only the latest of
all else, so it costs the referee no memory and holds nobody up.
"""

import json
from collections.abc import Iterator

from hub.core.limits import MESSAGE_BYTES
from hub.core.seats import Seat
from hub.net.messages import BATCH, Moves, Update
from hub.net.refereeing import AnyReferee


class PendingUpdates:
    def __init__(
        self, referee: AnyReferee, seat: Seat | None, duel: str = "", seen: int = 0
    ) -> None:
        self._referee, self._seat = referee, seat
        self._duel, self._seen = duel, seen
        self._status: Update | None = None

    def take(self) -> Iterator[Update]:
        referee = self._referee
        if match := referee.match:
            if self._duel != referee.duel:
                self._duel, self._seen = referee.duel, 0
                yield referee.deal(self._seat)
            while moves := match.timeline.moves[self._seen : self._seen + BATCH]:
                while len(json.dumps(moves)) > MESSAGE_BYTES // 2 and len(moves) > 1:
                    del moves[len(moves) // 2 :]
                yield Moves(start=self._seen, moves=moves)
                self._seen += len(moves)
        if (status := referee.status(self._seat)) != self._status:
            self._status = status
            yield status

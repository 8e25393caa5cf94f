"""The updates that one connection has not been sent yet.

Nothing is queued for it. A slow connection gets the moves that it lacks, and only the latest of
all else, so it costs the referee no memory and holds nobody up.
"""

import math
from collections.abc import Iterator

from hub.core.seats import GUEST, HOST, Seat
from hub.net.messages import BATCH, Deal, Moves, RoomStatus, SeatStatus, Update
from hub.net.referee import Referee


class PendingUpdates:
    def __init__(self, referee: Referee, seat: Seat | None, duel: str = "", seen: int = 0) -> None:
        self._referee, self._seat = referee, seat
        self._duel, self._seen = duel, seen
        self._status: RoomStatus | None = None

    def take(self) -> Iterator[Update]:
        referee = self._referee
        if match := referee.match:
            if self._duel != referee.duel:
                self._duel, self._seen = referee.duel, 0
                yield Deal(
                    duel=referee.duel,
                    seat=self._seat,
                    players=match.dealt.players,
                    scenario=referee.terms,
                    seed=match.seed,
                    attacks=match.dealt.attacks,
                )
            while moves := match.timeline.moves[self._seen : self._seen + BATCH]:
                yield Moves(start=self._seen, moves=moves)
                self._seen += len(moves)
        status = RoomStatus(
            seat=self._seat,
            phase=referee.phase,
            title=referee.title,
            players=(self._seat_status(HOST), self._seat_status(GUEST)),
            count=referee.count,
            duel=referee.duel,
            attacks=referee.attacks,
        )
        if status != self._status:
            self._status = status
            yield status

    def _seat_status(self, seat: Seat) -> SeatStatus | None:
        referee = self._referee
        if (player := referee.players.get(seat)) is None:
            return None
        return SeatStatus(
            name=referee.names[seat - 1],
            ready=player.ready,
            away=math.ceil(player.due_back - referee.now) if player.due_back else None,
            selected=player.selected,
            wins=player.wins,
        )

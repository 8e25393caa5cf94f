"""One player's picture of a room: the referee's log, with their own moves laid over it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from hub.core.errors import HubError
from hub.core.geometry import Point
from hub.core.state import Move
from hub.games.link.duel import RESIGN, DuelMatch, Seat, duel_of, terms
from hub.games.link.rules import LinkState
from hub.games.link.scenario import LinkScenario
from hub.net import messages
from hub.net.messages import News, Phase, Presence, Request, Standing


class RoomReplica:
    def __init__(self) -> None:
        self.send: Callable[[Request], object] = lambda request: None
        """A request may be lost on the way. `unanswered` gives those to send again."""
        self.standing: Standing | None = None
        """`None` until the referee has let this player in."""
        self.match: DuelMatch | None = None
        """Only what the referee has confirmed."""
        self.duel = ""
        self.own: LinkState | None = None
        """This player's side, with the moves that are still on their way."""
        self._pending: list[messages.Play] = []
        self._selected: Point | None = None
        self._choice: messages.Choose | None = None
        self._wish: messages.Start | messages.Rematch | None = None

    @property
    def seat(self) -> Seat | None:
        if self.match:
            return self.match.dealt.seat
        return self.standing.seat if self.standing else None

    @property
    def phase(self) -> Phase:
        if self.standing and self.standing.count:
            return "countdown"
        if self.match is None:
            return "lobby"
        return "over" if self.match.outcome else "playing"

    @property
    def can_move(self) -> bool:
        return self.phase == "playing" and self.own is not None and not self.own.outcome

    def presence(self, seat: Seat) -> Presence | None:
        return self.standing.players[seat - 1] if self.standing else None

    def selection(self, seat: Seat) -> Point | None:
        """The tile that a player has selected. They may have named a place that has none."""
        player, match = self.presence(seat), self.match
        if not (player and player.selected and match) or match.outcome:
            return None
        return player.selected if match.state.sides[seat].board.face(player.selected) else None

    def choose(self, title: str) -> None:
        self._choice, self._wish = messages.Choose(title=title), None
        self.send(self._choice)

    def start(self, dealt: LinkScenario, seed: int, title: str) -> None:
        """For the host: play this deal as soon as the guest is ready."""
        self._wish = messages.Start(after=self.duel, scenario=terms(dealt, title), seed=seed)
        self.send(self._wish)

    def ask_rematch(self) -> None:
        self._wish = messages.Rematch(after=self.duel)
        self.send(self._wish)

    def select(self, point: Point | None) -> None:
        if point != self._selected:
            self._selected = point
            self.send(messages.Select(at=point))

    def play(self, move: Move) -> None:
        """Make a pair, a miss or `RESIGN`. The rules may refuse it, as in solo play."""
        assert self.match and self.own and self.seat
        if move != RESIGN:
            self.own.apply(move)
        number = self.match.state.made[self.seat] + len(self._pending)
        self._pending.append(messages.Play(duel=self.duel, number=number, move=move))
        self._selected = None
        self.send(self._pending[-1])

    def unanswered(self) -> Iterator[Request]:
        yield from filter(None, (self._choice, self._wish))
        yield from self._pending
        yield messages.Select(at=self._selected)

    def hear(self, news: News) -> None:
        """Every move goes through the rules here too. Raises `HubError` or `ValueError`."""
        match news:
            case Standing():
                self.standing = news
                if news.duel != self.duel:
                    self._turn_to("", None)
                if news.count or not all(news.players):
                    self._wish = None
            case messages.Deal():
                self._turn_to(news.duel, duel_of(news.scenario, news.seed, news.players, news.seat))
            case messages.Moves():
                if self.match is None or news.start != len(self.match.timeline.moves):
                    raise ValueError("moves out of order")
                self.match.timeline.extend(news.moves)
                self._predict()

    def _turn_to(self, duel: str, match: DuelMatch | None) -> None:
        self.duel, self.match = duel, match
        self._pending, self._selected, self._wish, self.own = [], None, None, None
        self._predict()

    def _predict(self) -> None:
        if self.match is None or (seat := self.seat) is None:
            return
        state = self.match.state
        waiting = (play for play in self._pending if play.number >= state.made[seat])
        self._pending = [] if state.outcome else list(waiting)
        self.own = state.sides[seat].copy()
        with suppress(HubError):  # The clock may have run out under them.
            for play in self._pending:
                self.own.apply(play.move)

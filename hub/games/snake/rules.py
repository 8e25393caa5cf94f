"""The rules of Snake. A move is U, D, L or R, and takes the snake one step."""

import copy
from collections import deque
from collections.abc import Sequence
from itertools import compress, count, islice
from typing import Self

from hub.core.chance import draw
from hub.core.errors import IllegalMove, UnreadableMove
from hub.core.geometry import STEPS, Point
from hub.core.i18n import _
from hub.core.state import Move, Outcome, State, Status
from hub.core.view import Fields
from hub.games.snake.board import SnakeBoard


class SnakeState(State):
    def __init__(self, board: SnakeBoard, body: Sequence[int], solid_tail: bool, seed: int) -> None:
        self.board, self.solid_tail = board, solid_tail
        self.body = deque(body)
        """Its cells, head first."""
        self.heading: Move | None = board.moves(body[1::-1]) or None
        """The last move. A snake of one cell has none until it moves."""
        self.apples: list[int] = []
        """Every apple so far. The last is uneaten, unless the game is won."""
        self.apple: int | None = None
        self.crash: Point | None = None
        """What the snake died on, which may be off the board."""
        self._seed = seed
        self._free = bytearray(board.floor_mask)
        for cell in self.body:
            self._free[cell] = False
        self._drop_apple()

    @property
    def score(self) -> int:
        """Apples eaten."""
        return len(self.apples) - (self.apple is not None)

    @property
    def progress(self) -> int:
        return len(self.body)

    def is_free(self, cell: int) -> bool:
        return bool(self._free[cell])

    def survives(self, move: Move) -> bool:
        to = self.board.exits[self.body[0]].get(move)
        return to is not None and (self.is_free(to) or self._is_leaving(to))

    def apply(self, move: Move) -> None:
        if move not in STEPS:
            raise UnreadableMove(_("A snake's move is U, D, L or R."))
        if self.outcome:
            raise IllegalMove(_("The game is over."))
        body, free = self.body, self._free
        self.heading = move
        to = self.board.exits[body[0]].get(move)
        if to is None or not (free[to] or self._is_leaving(to)):
            self.crash = self.board.ahead(self.board.points[body[0]], move)
            self.outcome = Outcome(Status.FAILED, self._cause_of_death(to))
            return
        self.steps += 1
        if to != self.apple:
            free[body.pop()] = True
        body.appendleft(to)
        free[to] = False
        if to == self.apple:
            self._drop_apple()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.body, twin.apples, twin._free = self.body.copy(), self.apples[:], self._free[:]
        return twin

    def view(self) -> "SnakeView":
        return SnakeView(self)

    def _is_leaving(self, cell: int) -> bool:
        """The tail makes way, unless it is also the neck: no snake passes through itself."""
        return cell == self.body[-1] and not self.solid_tail and len(self.body) > 2

    def _drop_apple(self) -> None:
        room = len(self.board.floor) - len(self.body)
        if room:
            skipped = draw(self._seed, "apple", len(self.apples), room)
            self.apple = next(islice(compress(count(), self._free), skipped, None))
            self.apples.append(self.apple)
        else:
            self.apple = None
            self.outcome = Outcome(Status.SOLVED, _("The snake fills the board."))

    def _leads_on(self, move: Move) -> bool:
        """Whether the snake could survive this move and one more."""
        if not self.survives(move):
            return False
        later = self.copy()
        later.apply(move)
        return later.apple is None or any(map(later.survives, STEPS))

    def _cause_of_death(self, to: int | None) -> str:
        if not any(map(self._leads_on, STEPS)):
            return _("The snake walled itself in.")
        if to is None and self.crash in self.board.walls:
            return _("The snake hit a wall.")
        if to is None:
            return _("The snake hit the edge of the board.")
        if to == self.body[1]:
            return _("The snake turned back into its own neck.")
        if to == self.body[-1]:
            return _("The snake bit its tail, which is solid in this game.")
        return _("The snake ran into its own body.")


class SnakeView:
    """What a solver sees. Positions are `(x, y)`, and a move is "U", "D", "L" or "R"."""

    def __init__(self, state: SnakeState) -> None:
        self._state, self.board = state, state.board
        self.width, self.height = state.board.width, state.board.height
        self.walls, self.wrap = state.board.walls, state.board.wrap
        self.solid_tail = state.solid_tail

    @property
    def head(self) -> Point:
        return self.board.points[self._state.body[0]]

    @property
    def body(self) -> tuple[Point, ...]:
        """The whole snake, head first."""
        return tuple(map(self.board.points.__getitem__, self._state.body))

    @property
    def apple(self) -> Point:
        """The apple to eat next. Once the game is won, the last one eaten."""
        return self.board.points[self._state.apples[-1]]

    @property
    def steps(self) -> int:
        """Steps taken so far."""
        return self._state.steps

    def legal_moves(self) -> list[Move]:
        """The moves that the snake survives. Any other ends the game."""
        return [] if self._state.outcome else list(filter(self._state.survives, STEPS))

    def ahead(self, move: Move, point: Point | None = None) -> Point:
        """Where a move leads from the head, or from `point`. That may be off the board."""
        return self.board.ahead(point or self.head, move)

    def is_free(self, point: Point) -> bool:
        """Whether a position is on the board, and neither wall nor snake."""
        return self.board.is_floor(point) and self._state.is_free(self.board.cell(point))

    def distance(self, one: Point, other: Point) -> int:
        """Steps between two positions if nothing were in the way."""
        return self.board.distance(one, other)

    def fixed(self) -> Fields:
        size = {"width": self.width, "height": self.height}
        return size | {
            "walls": sorted(self.walls),
            "wrap": self.wrap,
            "solid_tail": self.solid_tail,
        }

    def changing(self) -> Fields:
        return {"head": self.head, "body": self.body, "apple": self.apple, "steps": self.steps}

    @classmethod
    def from_json(cls, fields: Fields) -> Self:
        walls = frozenset(map(tuple, fields["walls"]))
        board = SnakeBoard(fields["width"], fields["height"], fields["wrap"], walls)
        return cls(_restored(board, fields["solid_tail"], fields))

    def follow(self, move: Move) -> bool:
        score = self._state.score
        self._state.apply(move)
        return self._state.score == score and not self._state.outcome

    def update(self, fields: Fields) -> None:
        self._state = _restored(self.board, self.solid_tail, fields)


def _restored(board: SnakeBoard, solid_tail: bool, fields: Fields) -> SnakeState:
    state = SnakeState(board, list(map(board.cell, fields["body"])), solid_tail, seed=0)
    state.steps, state.apple = fields["steps"], board.cell(fields["apple"])
    state.apples = [state.apple]
    return state

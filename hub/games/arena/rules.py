"""Battlesnake's standard rules. A move is a whole turn, written as `notation` says."""

import copy
from collections.abc import Container, Mapping
from typing import TYPE_CHECKING, NamedTuple, Self

from hub.core.errors import IllegalMove
from hub.core.geometry import Point
from hub.core.i18n import N_, _
from hub.core.seats import Seat
from hub.core.state import Move, Outcome, State, Status
from hub.games.arena import placing
from hub.games.arena.notation import OUT, read_turn

if TYPE_CHECKING:
    from hub.games.arena.scenario import ArenaScenario
    from hub.games.arena.view import ArenaView

LENGTH = 3
NAMES = ("Adder", "Boa", "Cobra", "Krait", "Mamba", "Python", "Taipan", "Viper")
CAUSES = {
    "starved": N_("starved"),
    "edge": N_("hit the edge"),
    "wall": N_("hit a wall"),
    "self": N_("hit own body"),
    "body": N_("ran into {name}"),
    "head": N_("lost head-on to {name}, who was longer"),
    "tie": N_("met {name} head-on, at equal length"),
}


class Death(NamedTuple):
    cause: str
    turn: int
    by: str | None = None
    """The other snake's name."""

    def __str__(self) -> str:
        return _(CAUSES[self.cause]).format(name=self.by or _("you"))


class ArenaSnake(NamedTuple):
    name: str
    """Empty for the player of a game that names nobody."""
    body: tuple[Point, ...]
    """Head first. Segments lie on one cell at the start, and at the tail after a meal."""
    health: int
    heading: Move
    death: Death | None = None
    latency: int | None = None
    """Of its last answer in milliseconds, if it plays over HTTP."""
    fault: str = ""
    shout: str = ""

    @property
    def label(self) -> str:
        return self.name or _("You")


class ArenaState(State):
    def __init__(self, scenario: "ArenaScenario", seed: int) -> None:
        self.scenario, self.board, self.seed = scenario, scenario.board, seed
        self.near: Seat = scenario.seat or 1
        """The seat that a solver plays, and whose length is the score."""
        heads = placing.starts(scenario, seed)
        names = scenario.players or [
            "" if seat == scenario.seat else name for seat, name in enumerate(NAMES, 1)
        ]
        self.snakes = {
            seat: ArenaSnake(
                name, (head,) * LENGTH, scenario.health, placing.facing(self.board, head, heads)
            )
            for seat, (head, name) in enumerate(zip(heads, names, strict=False), 1)
        }
        self.food = placing.first_food(scenario, heads, seed)
        self.winner: Seat | None = None
        self._add_food()

    @property
    def living(self) -> dict[Seat, ArenaSnake]:
        return {seat: snake for seat, snake in self.snakes.items() if not snake.death}

    @property
    def score(self) -> int:
        return len(self.snakes[self.near].body)

    @property
    def progress(self) -> int:
        return len(self.snakes) - len(self.living)

    def apply(self, move: Move) -> None:
        moves, notes = read_turn(move, len(self.snakes))
        living = self.living
        if self.outcome:
            raise IllegalMove(_("The game is over."))
        if any((way == OUT) == (seat in living) for seat, way in enumerate(moves, 1)):
            raise IllegalMove(_("Every living snake must move, and no other."))
        self.steps += 1
        moved = {
            seat: self.moved(snake, moves[seat - 1], self.food)._replace(**notes[seat - 1])
            for seat, snake in living.items()
        }
        self.food -= {snake.body[0] for snake in moved.values()}
        gone = {seat: death for seat, one in moved.items() if (death := self._own_death(one))}
        rest = {seat: snake for seat, snake in moved.items() if seat not in gone}
        gone |= {seat: death for seat in rest if (death := self._collision(seat, rest))}
        judged = {seat: snake._replace(death=gone.get(seat)) for seat, snake in moved.items()}
        self.snakes = self.snakes | judged
        self._add_food()
        if len(moved) - len(gone) <= 1:
            self._end()

    def copy(self) -> Self:
        return copy.copy(self)  # A move replaces the snakes and the food, and changes neither.

    def view(self) -> "ArenaView":
        from hub.games.arena.view import ArenaView

        return ArenaView(self, self.near)

    def moved(self, snake: ArenaSnake, move: Move, food: Container[Point]) -> ArenaSnake:
        """After its step and any meal, before anything that it has hit is judged."""
        body = (self.board.ahead(snake.body[0], move), *snake.body[:-1])
        health = snake.health - 1
        if body[0] in food:
            body, health = (*body, body[-1]), self.scenario.health
        return ArenaSnake(snake.name, body, health, move, shout=snake.shout)

    def _own_death(self, snake: ArenaSnake) -> Death | None:
        """One that removes the snake before it can block another."""
        head = snake.body[0]
        if snake.health <= 0:
            return Death("starved", self.steps)
        if not self.board.is_floor(head):
            return Death("wall" if head in self.board.walls else "edge", self.steps)
        return None

    def _collision(self, seat: Seat, snakes: Mapping[Seat, ArenaSnake]) -> Death | None:
        body = snakes[seat].body
        if body[0] in body[1:]:
            return Death("self", self.steps)
        others = [snake for other, snake in snakes.items() if other != seat]
        others.sort(key=lambda snake: -len(snake.body))
        for other in others:
            if body[0] in other.body[1:]:
                return Death("body", self.steps, other.name)
        for other in others:
            if body[0] == other.body[0] and len(body) <= len(other.body):
                cause = "head" if len(body) < len(other.body) else "tie"
                return Death(cause, self.steps, other.name)
        return None

    def _add_food(self) -> None:
        if self.steps or len(self.food) < self.scenario.food:
            bodies = [snake.body for snake in self.living.values()]
            new = placing.new_food(self.scenario, self.food, bodies, self.seed, self.steps)
            self.food = self.food.union(new)

    def _end(self) -> None:
        self.winner = next(iter(self.living), None)
        own = self.snakes.get(self.scenario.seat)
        if self.winner is None:
            status, message = Status.UNDECIDED, _("The last snakes died together.")
        elif self.winner == self.scenario.seat:
            status, message = Status.SOLVED, _("Your snake is the last one left.")
        else:
            name = self.snakes[self.winner].name
            status, message = Status.SOLVED, _("{name} is the last one left.").format(name=name)
        if own and own.death and (self.winner or own.death.turn < self.steps):
            status, message = Status.FAILED, f"{out_message(own.death)} {message}"
        self.outcome = Outcome(status, message)


def out_message(death: Death) -> str:
    return _("You are out: {cause}.").format(cause=death)

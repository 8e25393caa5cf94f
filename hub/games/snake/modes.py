"""The modes. Each is a small rule that runs after a meal, so any of them can be mixed.

Saves rely on every choice made here: a change would make old games play out differently.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hub.core.i18n import _
from hub.core.state import Outcome, Status
from hub.games.snake.obstacles import obstacle_cell

if TYPE_CHECKING:
    from hub.games.snake.rules import SnakeState

Rule = Callable[["SnakeState"], None]


@dataclass(frozen=True)
class Modes:
    """A scenario's keys of the same names."""

    apples: int = 1
    goal: int | None = None
    portals: bool = False
    bricks: bool = False
    reverse: bool = False
    poison: int = 0
    puzzle: bool = False
    placed: tuple[int, ...] = ()
    """The cells of a puzzle's apples, in reading order."""

    @cached_property
    def at_start(self) -> list[Rule]:
        return [place_apples] if self.puzzle else [drop_apples, drop_poison]

    @cached_property
    def after_meal(self) -> list[Rule]:
        """In this order, until one of them ends the game."""
        rules = (
            (self.goal, win_at_goal),
            (self.reverse, swap_ends),
            (self.poison, lift_poison),
            (self.bricks, lay_brick),
            (not self.puzzle, drop_apples),
            (self.poison, drop_poison),
            (True, win_without_apples),
            (self.reverse or self.portals, face_open_floor),
        )
        return [rule for is_on, rule in rules if is_on]


def place_apples(state: SnakeState) -> None:
    placed, together = state.modes.placed, 1 + state.modes.portals
    for first in range(0, len(placed), together):
        state.add_apples(placed[first : first + together])


def drop_apples(state: SnakeState) -> None:
    """With portals they fall in pairs, or alone on the last empty cell."""
    modes = state.modes
    while len(state.apples) < modes.apples and state.room:
        cells = []
        for _apple in range(min(1 + modes.portals, state.room)):
            cells.append(state.random_empty_cell())
            state.add_apples(cells[-1:])
        state.apples.update(zip(cells, reversed(cells), strict=True))


def win_at_goal(state: SnakeState) -> None:
    if state.score == state.modes.goal:
        state.outcome = Outcome(Status.SOLVED, _("The snake has reached its goal."))


def win_without_apples(state: SnakeState) -> None:
    puzzle = state.modes.puzzle
    if not state.apples and (puzzle or len(state.body) == len(state.board.floor)):
        message = _("Every apple is eaten.") if puzzle else _("The snake fills the board.")
        state.outcome = Outcome(Status.SOLVED, message)


def swap_ends(state: SnakeState) -> None:
    state.body.reverse()
    head, neck = state.body[0], state.body[1]
    if head in state.board.exits[neck].values():  # A portal may have parted the two.
        state.heading = state.board.move(neck, head)


def face_open_floor(state: SnakeState) -> None:
    """A head that has just jumped gets a heading that it survives: a player has no time to turn."""
    ways = filter(state.survives, (state.heading or "R", *"UDLR"))
    state.heading = next(ways, state.heading)


def lay_brick(state: SnakeState) -> None:
    if state.score % 2 == 0 and (cell := obstacle_cell(state, "brick", state.score)) is not None:
        state.board = state.board.with_walls([cell])
        state.bricks += (cell,)
        state.free[cell] = False


def lift_poison(state: SnakeState) -> None:
    for cell in state.poison:
        state.free[cell] = True
    state.poison = ()


def drop_poison(state: SnakeState) -> None:
    """Apples fall first, so on a crowded board there is less poison."""
    for number in range(state.modes.poison):
        if (cell := obstacle_cell(state, f"poison {number}", state.score)) is None:
            break
        state.poison += (cell,)
        state.free[cell] = False

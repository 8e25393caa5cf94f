"""A position as cell numbers, for the searches, and turning their routes into moves."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from hub.core.solver import Step
from hub.games.snake.board import SnakeBoard
from hub.games.snake.solvers.thoughts import Aim, Plan
from hub.games.snake.view import SnakeView

Driving = Generator[Step, None, None]
"""Part of a solver: it yields moves and thoughts, and then returns to its caller."""


@dataclass(frozen=True)
class Position:
    board: SnakeBoard
    body: list[int]
    """From tail to head, so that a route continues it."""
    apple: int
    solid_tail: bool
    steps: int = 0

    @classmethod
    def of(cls, view: SnakeView) -> "Position":
        board, width = view.board, view.width
        body = [y * width + x for x, y in reversed(view.body)]
        return cls(board, body, board.cell(view.apple), view.solid_tail, view.steps)

    @property
    def head(self) -> int:
        return self.body[-1]

    def free_from(self) -> dict[int, int]:
        """The first step at which the head may enter each cell of the body."""
        first = 2 if self.solid_tail or len(self.body) <= 2 else 1
        return {cell: step for step, cell in enumerate(self.body, first)}

    def after(self, route: Sequence[int]) -> "Position":
        """At the end of a route. If that is a meal, the apple stays under the head."""
        length = len(self.body) + (route[-1] == self.apple)
        body = [*self.body, *route][-length:]
        return Position(self.board, body, self.apple, self.solid_tail, self.steps + len(route))

    def follow(
        self, route: Sequence[int], aim: Aim, compared: int = 0, outlook: float = 0
    ) -> Driving:
        """Show a route, then walk it."""
        points, move = self.board.points, self.board.move
        yield Plan(aim, self.steps, [points[cell] for cell in route], compared, outlook)
        cell = self.head
        for to in route:
            yield move(cell, to)
            cell = to

"""A queue of turns, for keys pressed faster than the snake steps."""

from collections import deque

from hub.core.geometry import OPPOSITE
from hub.core.state import Move
from hub.games.snake.rules import SnakeState

MOST_TURNS = 2
"""Enough for a U-turn. More would be played long after the player meant them."""


class Steering:
    def __init__(self) -> None:
        self._turns: deque[Move] = deque()

    def press(self, move: Move, state: SnakeState) -> None:
        """Each turn is judged against the one before it, so a held key adds nothing."""
        heading = self._turns[-1] if self._turns else state.heading
        if move != heading and not reverses(move, heading, state) and len(self._turns) < MOST_TURNS:
            self._turns.append(move)

    def next_move(self, state: SnakeState) -> Move | None:
        return self._turns.popleft() if self._turns else state.heading

    def clear(self) -> None:
        self._turns.clear()


def reverses(move: Move, heading: Move | None, state: SnakeState) -> bool:
    """Even a snake of one cell may have grown by the time that a waiting turn is made."""
    return OPPOSITE[move] == heading and (len(state.body) > 1 or heading != state.heading)

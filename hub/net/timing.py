"""Every wait in a duel, in seconds. docs/duel.md states them for users."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    tick: float = 1
    """One second of the game's clock, of the countdown, and of the computer's thinking."""
    grace: float = 30
    """For a dropped player to come back."""
    heartbeat: float = 2
    silence: float = 8
    """A connection that says nothing for this long counts as dropped."""
    retry: float = 0.5
    guess: float = 1
    """Between two guesses at the code from one address, after the first few."""
    message: float = 0.02
    """Between two messages of one player, after a burst."""


USUAL = Timing()

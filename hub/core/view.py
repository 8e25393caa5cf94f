"""What a solver sees of a game, as an object and as JSON."""

from typing import Any, Protocol, Self

Fields = dict[str, Any]
"""A JSON object whose keys are named after the view's members."""


class View(Protocol):
    """Always current, and without the seed. Another process keeps a copy, made by `from_json`."""

    def legal_moves(self) -> list[str]: ...

    def fixed(self) -> Fields:
        """What no move changes."""

    def changing(self) -> Fields:
        """What moves change."""

    @classmethod
    def from_json(cls, fields: Fields) -> Self:
        """A copy, from both kinds of fields. Only a copy may `follow` and `update`."""

    def follow(self, move: str) -> bool:
        """Play a move. False if the game may be over, or chance has a say: then `update` it."""

    def update(self, fields: Fields) -> None:
        """Catch up with the `changing` fields of the real game."""

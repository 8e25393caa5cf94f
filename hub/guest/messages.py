"""What the server and its child processes tell each other. Both run the same release."""

from datetime import datetime

from pydantic import BaseModel

from hub.core.limits import MEGABYTE

LARGEST_GAME = MEGABYTE
"""The most characters in the save of a game that can be watched, live or on a leaderboard."""
ARENA = 0
"""The number of a room that stands for whichever arena has a seat."""


class Message(BaseModel):
    """Sent as one line: the name of its class, a space, and its fields in JSON."""

    def encode(self) -> bytes:
        return f"{type(self).__name__} {self.model_dump_json()}\n".encode()


# From a player's process. Players are named by their keys.


class Doing(Message):
    game: str = ""
    title: str = ""
    watchable: bool = False


class Watch(Message):
    key: str | None


class Challenge(Message):
    """It replaces the sender's earlier one."""

    key: str | None


class Answer(Message):
    key: str
    accepts: bool


class Finished(Message):
    """A game that may rank has been saved."""


class AskLeaders(Message):
    """Answered with `Leaders`."""


class AskReplay(Message):
    origin: str
    key: str


# From the server.


class Person(BaseModel):
    key: str
    name: str
    doing: Doing
    audience: int
    challenges: str | None
    room: int | None
    """The number of the room in which they have a seat."""
    in_arena: bool = False


class Roster(Message):
    people: list[Person]


class Audience(Message):
    size: int
    has_newcomer: bool = False


class Declined(Message):
    name: str


class Seated(Message):
    room: int


class Leader(Message):
    """A game that has been checked. The process that checks it sends one too."""

    origin: str
    edition: str
    key: str
    name: str
    merit: list[int]
    headlines: dict[str, str]
    """By language."""
    date: datetime


class Leaders(Message):
    leaders: list[Leader]
    """The best of each scenario come first."""


class Ranked(Message):
    origin: str
    place: int


class Replay(Message):
    save: str


# Either way.


class Hold(Message):
    """Asks a player's process to pause and save. The same message says that it has."""


class Snapshot(Message):
    """A watched game so far. `save` is empty if there is none, and `serial` 0 ends the watch."""

    serial: int
    save: str


class NewMoves(Message):
    """A watched game has kept this many of its moves, and gone on with these."""

    kept: int
    moves: list[str]
    solver: str | None


class Tunneled(Message):
    """Bytes of a stream to a duel's room, one a character. None at all end the stream."""

    room: int
    stream: int
    data: str


_KINDS = {kind.__name__.encode(): kind for kind in Message.__subclasses__()}


def decode(line: bytes) -> Message:
    """Raises `ValueError` or `KeyError`."""
    name, fields = line.split(b" ", 1)
    return _KINDS[name].model_validate_json(fields)

"""What the server and its child processes tell each other. Both run the same release."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from hub.core.limits import MEGABYTE

LARGEST_GAME = MEGABYTE
"""The most characters in the save of a game that can be watched, live or on a leaderboard."""


# From a player's process. Players are named by their keys.


class Doing(BaseModel):
    type: Literal["doing"] = "doing"
    game: str = ""
    title: str = ""
    watchable: bool = False


class Watch(BaseModel):
    type: Literal["watch"] = "watch"
    key: str | None


class Challenge(BaseModel):
    """It replaces the sender's earlier one."""

    type: Literal["challenge"] = "challenge"
    key: str | None


class Answer(BaseModel):
    type: Literal["answer"] = "answer"
    key: str
    accepts: bool


class Finished(BaseModel):
    type: Literal["finished"] = "finished"


class AskLeaders(BaseModel):
    type: Literal["ask-leaders"] = "ask-leaders"


class AskReplay(BaseModel):
    type: Literal["ask-replay"] = "ask-replay"
    origin: str
    key: str


# From the server.


class Person(BaseModel):
    key: str
    name: str
    doing: Doing
    audience: int
    challenges: str | None
    table: int | None
    """The duel that they sit at."""


class Roster(BaseModel):
    type: Literal["roster"] = "roster"
    people: list[Person]


class Audience(BaseModel):
    type: Literal["audience"] = "audience"
    size: int
    has_newcomer: bool = False


class Declined(BaseModel):
    type: Literal["declined"] = "declined"
    name: str


class Seated(BaseModel):
    type: Literal["seated"] = "seated"
    table: int


class Leader(BaseModel):
    """A game that has been checked. The process that checks it sends one too."""

    type: Literal["leader"] = "leader"
    origin: str
    edition: str
    key: str
    name: str
    merit: list[int]
    headlines: dict[str, str]
    """By language."""
    date: datetime


class Leaders(BaseModel):
    type: Literal["leaders"] = "leaders"
    leaders: list[Leader]
    """The best of each scenario come first."""


class Ranked(BaseModel):
    type: Literal["ranked"] = "ranked"
    origin: str
    place: int


class Replay(BaseModel):
    type: Literal["replay"] = "replay"
    save: str


# Either way.


class Hold(BaseModel):
    """Asks a player's process to pause and save. The same message says that it has."""

    type: Literal["hold"] = "hold"


class Snapshot(BaseModel):
    """A watched game so far. `save` is empty if there is none, and `serial` 0 ends the watch."""

    type: Literal["snapshot"] = "snapshot"
    serial: int
    save: str


class NewMoves(BaseModel):
    """A watched game has kept this many of its moves, and gone on with these."""

    type: Literal["moves"] = "moves"
    kept: int
    moves: list[str]
    solver: str | None


class Tunneled(BaseModel):
    """Bytes of a stream to a duel's room, one a character. None at all end the stream."""

    type: Literal["tunneled"] = "tunneled"
    table: int
    stream: int
    data: str


Message = (
    Doing | Watch | Challenge | Answer | Finished | AskLeaders | AskReplay
    | Roster | Audience | Declined | Seated | Leader | Leaders | Ranked | Replay
    | Hold | Snapshot | NewMoves | Tunneled
)  # fmt: skip
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def encode(message: Message) -> bytes:
    return message.model_dump_json().encode() + b"\n"

"""The tables of a save file, as of the present format version."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from hub.core import limits
from hub.core.scenario import Line
from hub.core.state import Status

FORMAT = 1
ENDING = "\n[end]\ncomplete = true\n"
"""Most ways of cutting a TOML file short leave valid TOML. This last table gives them away."""


def _aware(date: datetime) -> datetime:
    if not 1971 <= date.year <= 9000:
        raise ValueError("year out of range")
    return date if date.tzinfo else date.astimezone()


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Summary(_Table):
    """The keys above the first table: all that a list of saves needs to read."""

    format: int = FORMAT
    game: Line
    title: Line
    name: Line = ""
    """What the player renamed the save to."""
    pinned: bool = False
    origin: str = ""
    edition: str = ""
    """A digest of the scenario, to tell whether its file has been edited since."""
    date: Annotated[datetime, AfterValidator(_aware)]
    seed: int = Field(ge=-limits.SEED, le=limits.SEED)
    player: Line = ""
    solver: Line | None = None
    assisted: bool = False
    branched: bool = False
    status: Status
    steps: int
    score: int
    merit: list[int] | None = None
    unseen: int = 0
    """How many moves the game went on by itself after the player's last key."""

    @property
    def label(self) -> str:
        return self.name or self.title

    @property
    def who(self) -> str:
        return " + ".join(filter(None, (self.player, self.solver)))

    @property
    def ranks(self) -> bool:
        return not (self.solver or self.assisted or self.branched)


class Verdict(_Table):
    status: Literal["failed", "unsolvable", "undecided"]
    message: Line = ""


class Play(_Table):
    seconds: float = Field(0.0, ge=0, allow_inf_nan=False)
    count: int = Field(ge=0, le=limits.MOVES)
    moves: str
    undone: str = ""
    verdict: Verdict | None = None


class SaveFile(Summary):
    scenario: dict[str, Any]
    dealt: dict[str, Any] | None = None
    """Left out when the scenario has nothing to deal."""
    play: Play

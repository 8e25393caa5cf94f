"""The table of saves: its columns, its order and its filter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from hub.core.i18n import N_, _, scenario_words
from hub.core.text import fold
from hub.storage.saves.folder import Save
from hub.views import result_text


@dataclass(frozen=True)
class Column:
    heading: str
    width: int
    """0 takes the room that the others leave."""
    text: Callable[[Save], str]
    order: Callable[[Save], Any] | None = None
    """For a column of quantities, which starts with the greatest."""


def _date(save: Save) -> str:
    return _("example") if save.shipped else f"{save.summary.date.astimezone():%y-%m-%d %H:%M}"


DATE = Column(N_("Date"), 14, _date, lambda save: (not save.shipped, save.summary.date))
RESULT = Column(N_("Result"), 10, lambda save: result_text.status_word(save.summary.status))
COLUMNS = (
    Column(N_("Name"), 0, lambda save: scenario_words(save.summary.label)),
    Column(N_("Game"), 11, lambda save: result_text.game_title(save.summary.game)),
    RESULT,
    Column(N_("Score"), 6, lambda save: str(save.summary.score), lambda save: save.summary.score),
    Column(N_("Played by"), 11, lambda save: save.summary.who),
    DATE,
)


@dataclass
class Listing:
    column: Column = DATE
    descending: bool = True
    game: str = ""
    words: str = ""

    def sort_by(self, column: Column) -> None:
        """The same column again turns the order round."""
        self.descending = not self.descending if column is self.column else bool(column.order)
        self.column = column

    def arrange(self, saves: Iterable[Save]) -> list[Save]:
        order = self.column.order or (lambda save: fold(self.column.text(save)))
        ordered = sorted(filter(self._matches, saves), key=order, reverse=self.descending)
        return sorted(ordered, key=lambda save: not save.summary.pinned)

    def _matches(self, save: Save) -> bool:
        cells = [column.text(save) for column in COLUMNS]
        text = fold(" ".join([*cells, save.summary.title, save.summary.status]))
        return self.game in ("", save.summary.game) and all(
            word in text for word in fold(self.words).split()
        )

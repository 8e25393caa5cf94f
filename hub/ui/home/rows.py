"""What the home screen lists: games to continue, and each game's scenarios."""

from dataclasses import dataclass, field

from textual.content import Content

from hub.core.errors import BadInput
from hub.core.i18n import _, scenario_words
from hub.core.state import Status
from hub.core.text import plain
from hub.games import TITLES
from hub.storage.records import PersonalRecord, standings
from hub.storage.saves.folder import Save
from hub.storage.saves.writing import edition_of
from hub.storage.scenarios import Loaded
from hub.storage.sources import Entry
from hub.ui.access import Access
from hub.views import result_text, theme
from hub.views.look import Glyph, Look

MOST_TO_CONTINUE = 30


@dataclass(frozen=True, eq=False)
class Playable:
    entry: Entry
    loaded: Loaded
    standing: PersonalRecord = field(default_factory=PersonalRecord)
    is_namesake: bool = False
    """Whether an earlier row has the same title, as the original of a copy does."""

    @property
    def name(self) -> str:
        return self.entry.name

    def content(self, look: Look) -> Content:
        standing = self.standing
        mark = theme.DONE if standing.finished else theme.FORWARD if standing.unfinished else " "
        aside = f" ({self.entry.path.stem})" if self.is_namesake else ""
        return _line(look, mark, scenario_words(self.loaded.title) + aside)


@dataclass(frozen=True, eq=False)
class Faulty:
    entry: Entry
    fault: BadInput

    @property
    def name(self) -> str:
        return self.entry.name

    def content(self, look: Look) -> Content:
        return _line(look, theme.FAULT, self.name)


@dataclass(frozen=True, eq=False)
class Unfinished:
    save: Save

    @property
    def name(self) -> str:
        return self.save.path.name

    def content(self, look: Look) -> Content:
        summary = self.save.summary
        label = scenario_words(summary.label)
        return _line(look, theme.FORWARD, f"{result_text.game_title(summary.game)}: {label}")


@dataclass(frozen=True, eq=False)
class Invention:
    game: str
    name = "+"

    def content(self, look: Look) -> Content:
        return _line(look, "+", _("Make one up…"))


@dataclass(frozen=True, eq=False)
class Blank:
    game: str
    name = "++"

    def content(self, look: Look) -> Content:
        return _line(look, "+", _("Write your own…"))


Row = Playable | Faulty | Unfinished | Invention | Blank


def read_rows(access: Access) -> tuple[dict[str, list[Row]], list[BadInput]]:
    """The rows of each tab, and the faults of saves that cannot be read."""
    faults: list[BadInput] = []
    saves = access.save_folder.saves(faults)
    table = standings(saves)
    rows: dict[str, list[Row]] = {game: [] for game in TITLES}
    titles: set[tuple[str, str]] = set()
    for entry, loaded in access.library.load_all().items():
        if isinstance(loaded, BadInput):
            # A broken file cannot say which game it is for, but its folder may.
            folder = entry.path.parent.name
            for game in [folder] if folder in TITLES else TITLES:
                rows[game].append(Faulty(entry, loaded))
        else:
            standing = table[entry.name, edition_of(loaded.scenario)]
            title = loaded.game.name, loaded.title
            rows[loaded.game.name].append(Playable(entry, loaded, standing, title in titles))
            titles.add(title)
    for game in TITLES:
        rows[game] += Invention(game), Blank(game)
    waiting = [
        Unfinished(save)
        for index, save in enumerate(saves)
        if save.summary.game in TITLES
        and (save.summary.status is Status.PLAYING or (index == 0 and save.ended_unseen))
    ]
    return rows | {"continue": list(waiting[:MOST_TO_CONTINUE])}, faults


def _line(look: Look, mark: Glyph | str, text: str) -> Content:
    return Content(f"{look.glyph(mark)} {plain(text)}")

"""What the home screen lists: games to continue, and each game's scenarios."""

from dataclasses import dataclass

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


@dataclass(eq=False, kw_only=True)
class Row:
    name: str
    """What the cursor remembers the row by."""
    label: str
    mark: Glyph | str = "+"

    def content(self, look: Look) -> Content:
        return Content(f"{look.glyph(self.mark)} {plain(self.label)}")


@dataclass(eq=False)
class Playable(Row):
    entry: Entry
    loaded: Loaded
    standing: PersonalRecord


@dataclass(eq=False)
class Faulty(Row):
    entry: Entry
    fault: BadInput


@dataclass(eq=False)
class Unfinished(Row):
    save: Save


@dataclass(eq=False)
class Invention(Row):
    game: str


@dataclass(eq=False)
class Blank(Row):
    game: str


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
                rows[game].append(
                    Faulty(entry, loaded, name=entry.name, label=entry.name, mark=theme.FAULT)
                )
        else:
            standing = table[entry.name, edition_of(loaded.scenario)]
            title = loaded.game.name, loaded.title
            rows[loaded.game.name].append(_playable(entry, loaded, standing, title in titles))
            titles.add(title)
    for game in TITLES:
        rows[game].append(Invention(game, name="+", label=_("Make one up…")))
        rows[game].append(Blank(game, name="++", label=_("Write your own…")))
    waiting = [
        _unfinished(save)
        for index, save in enumerate(saves)
        if save.summary.game in TITLES
        and (save.summary.status is Status.PLAYING or (index == 0 and save.ended_unseen))
    ]
    return rows | {"continue": list(waiting[:MOST_TO_CONTINUE])}, faults


def _playable(entry: Entry, loaded: Loaded, record: PersonalRecord, is_namesake: bool) -> Playable:
    """A namesake, such as a copy, is told from the original by its file's name."""
    mark = theme.DONE if record.finished else theme.FORWARD if record.unfinished else " "
    label = scenario_words(loaded.title) + (f" ({entry.path.stem})" if is_namesake else "")
    return Playable(entry, loaded, record, name=entry.name, label=label, mark=mark)


def _unfinished(save: Save) -> Unfinished:
    label = f"{result_text.game_title(save.summary.game)}: {scenario_words(save.summary.label)}"
    return Unfinished(save, name=save.path.name, label=label, mark=theme.FORWARD)

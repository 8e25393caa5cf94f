"""From a file's content to a checked scenario, and back to text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from hub.core import limits
from hub.core.errors import BadInput, Problem, nearest, suggest
from hub.core.game import AnyGame, Importer
from hub.core.i18n import _
from hub.core.match import AnyMatch, Match
from hub.core.scenario import Scenario
from hub.core.text import Source, fold, plain
from hub.games import TITLES, game_named
from hub.storage.files import past_limit
from hub.storage.toml.places import placed
from hub.storage.toml.reading import parse_toml
from hub.storage.toml.writing import commented

_OTHER_NAMES = {
    "lianliankan": "link",
    "连连看": "link",
    "迷宫": "maze",
    "贪吃蛇": "snake",
    "地图": "map",
}
_KEY_LINE = re.compile(r"""^[ \t]*["']?[^\W\d][\w-]{0,40}["']?[ \t]*[=＝]""", re.MULTILINE)


@dataclass(frozen=True)
class Loaded:
    """A scenario that has passed every check."""

    game: AnyGame
    scenario: Scenario
    source: Source
    origin: str = ""
    """Its name in the library, or its path: what its saves know it by."""
    imported_as: str | None = None

    @property
    def title(self) -> str:
        return self.scenario.title or plain(PurePath(self.source.name).stem)

    @property
    def warnings(self) -> list[Problem]:
        return self.source.warnings

    def deal(self, seed: int | None = None) -> AnyMatch:
        """A new match. Raises `BadInput` if no deal is found."""
        with placing(self.source, self.game, is_toml=not self.imported_as):
            return Match.deal(self.game, self.scenario, seed, self.origin)

    def placed(self, problems: list[Problem]) -> list[Problem]:
        """Problems that were found later, at their lines in the file."""
        if self.imported_as:
            return [replace(problem, key=(), file=self.source.name) for problem in problems]
        return _placed(problems, self.source, self.game)


def read_scenario(source: Source, origin: str = "") -> Loaded:
    """Read TOML. Raises `BadInput` with every fault, each at its line and column."""
    if len(source.data) > limits.FILE_BYTES:
        raise past_limit(source.name, limits.FILE_BYTES)
    data = parse_toml(source)
    with placing(source):
        game, key = game_of(data)
    warnings: list[Problem] = []
    with placing(source, game):
        scenario = game.scenario_type.read(data | {key: game.name}, warnings)
    source.warnings += _placed(warnings, source, game)
    return Loaded(game, scenario, source, origin)


def read_any(source: Source, origin: str = "", options: Mapping[str, str] | None = None) -> Loaded:
    """Read TOML or another tool's file, whichever the content turns out to be."""
    if looks_like_toml(source):
        return read_scenario(source, origin)
    importers = [(game, one) for game in map(game_named, TITLES) for one in game.importers]
    for game, importer in importers:
        if _recognizes(importer, source):
            with placing(source, game, is_toml=False):
                data = {"game": game.name} | importer.read(source, options or {})
                data.setdefault("title", PurePath(source.name).stem[:100])
                scenario = game.scenario_type.read(data)
            return Loaded(game, scenario, source, origin, importer.name)
    if source.name.lower().endswith(".toml"):
        return read_scenario(source, origin)
    message = _('This is of no known format. The hub reads TOML with game = "...", and: {formats}.')
    raise source.fault(message.format(formats=", ".join(one.name for _game, one in importers)), 1)


def scenario_text(scenario: Scenario, complete: bool = False) -> str:
    """Commented TOML. `complete` spells out the defaults too."""
    fields = type(scenario).model_fields
    values = scenario.in_full() if complete else scenario.data()
    given = {key: value for key, value in values.items() if value not in ("", [], {})}
    return commented(given, {key: _(field.description or "") for key, field in fields.items()})


def looks_like_toml(source: Source) -> bool:
    try:
        return bool(_KEY_LINE.search(source.text, 0, 20_000))
    except BadInput:
        return False


def _recognizes(importer: Importer, source: Source) -> bool:
    try:
        return importer.recognizes(source)
    except BadInput:  # a binary file is no text, but may suit another importer
        return False


def game_of(data: Mapping[str, Any]) -> tuple[AnyGame, str]:
    """The game, and how its key is spelled."""
    if "format" in data and ("scenario" in data or "status" in data):
        raise BadInput(Problem(_("This is a save, not a scenario. Open it with: gamehub replay")))
    key = next((key for key in data if fold(key) == "game"), None)
    if key is None:
        message = _('The key game is missing. Start the file with game = "maze" (or: {names}).')
        slip = nearest("game", list(data)[:100])
        others = ", ".join(list(TITLES)[1:])
        raise BadInput(Problem(message.format(names=others), (slip,) if slip else ()))
    typed = data[key][:40] if isinstance(data[key], str) else "?"
    if name := game_name(typed):
        return game_named(name), key
    message = _("There is no game named '{name}'.").format(name=plain(typed))
    raise BadInput(Problem(f"{message} {suggest(typed, TITLES)}", (key,)))


def game_name(typed: str) -> str | None:
    name = _OTHER_NAMES.get(fold(typed), fold(typed))
    return name if name in TITLES else None


@contextmanager
def placing(source: Source, game: AnyGame | None = None, is_toml: bool = True) -> Iterator[None]:
    """Gives any `BadInput` from within its file, lines and columns."""
    try:
        yield
    except BadInput as error:
        if not is_toml:
            raise error.in_file(source.name) from None
        raise BadInput(*source.warnings, *_placed(list(error.problems), source, game)) from None


def _placed(problems: list[Problem], source: Source, game: AnyGame | None) -> list[Problem]:
    if not problems:
        return []
    spelling = game.scenario_type.known_key if game else str
    return [replace(one, file=source.name) for one in placed(problems, source.text, spelling)]

"""The register of games. Each is imported when first needed, so the first screen comes at once."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from hub.core.brushes import BrushSet
from hub.core.errors import HubError, suggest
from hub.core.game import AnyGame
from hub.core.i18n import N_, _
from hub.core.text import fold, plain

TITLES = {
    "maze": N_("Maze"),
    "snake": N_("Snake"),
    "link": N_("Lianliankan"),
    "map": N_("Map"),
    "arena": N_("Arena"),
}
"""The games that scenarios are written for. `hub.games.NAME.game` holds each one's `GAME`."""

_MODULES = {name: f"hub.games.{name}.game" for name in TITLES} | {"duel": "hub.games.link.duel"}
_SEATED = {"link": "duel", "arena": "arena"}
_OTHER_NAMES = {
    "lianliankan": "link",
    "连连看": "link",
    "迷宫": "maze",
    "贪吃蛇": "snake",
    "地图": "map",
    "竞技场": "arena",
}


def game_meant(typed: str) -> str | None:
    """The key of `TITLES` that a person means by this word."""
    name = _OTHER_NAMES.get(fold(typed), fold(typed))
    return name if name in TITLES else None


def no_such_game(typed: str) -> str:
    message = _("There is no game named '{name}'.").format(name=plain(typed[:40]))
    return f"{message} {suggest(typed, TITLES)}"


def game_named(name: str) -> AnyGame:
    if name not in _MODULES:
        raise HubError(no_such_game(name))
    game: AnyGame = import_module(_MODULES[name]).GAME
    return game


def seated_game(terms: Mapping[str, Any]) -> Any:
    """The `SeatedGame` that is played on a scenario with these keys. Raises `HubError`."""
    return game_named(_SEATED.get(game_meant(str(terms.get("game"))) or "", ""))


def brush_set_for(game: str) -> BrushSet:
    brush_set: BrushSet = import_module(f"hub.games.{game}.brushes").BRUSHES
    return brush_set

"""The register of games. Each is imported when first needed, so the first screen comes at once."""

from importlib import import_module

from hub.core.errors import HubError, suggest
from hub.core.game import AnyGame
from hub.core.i18n import N_, _

TITLES = {
    "maze": N_("Maze"),
    "snake": N_("Snake"),
    "link": N_("Lianliankan"),
    "map": N_("Map"),
}
"""The games that scenarios are written for. `hub.games.NAME.game` holds each one's `GAME`."""

_MODULES = {name: f"hub.games.{name}.game" for name in TITLES} | {"duel": "hub.games.link.duel"}


def game_named(name: str) -> AnyGame:
    if name not in _MODULES:
        message = _("There is no game named '{name}'.").format(name=name[:40])
        raise HubError(f"{message} {suggest(name, TITLES)}")
    game: AnyGame = import_module(_MODULES[name]).GAME
    return game

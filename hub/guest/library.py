"""Shipped scenarios, read once before the players' processes are forked."""

from functools import cache

from hub.core.errors import BadInput
from hub.storage.library import Library
from hub.storage.paths import SHIPPED_SCENARIOS, Home
from hub.storage.scenarios import Loaded


@cache
def shipped_scenarios() -> dict[str, Loaded]:
    """By name, in their order of play."""
    nobody = Home.under(SHIPPED_SCENARIOS / "nobody")
    loaded = Library(nobody, shows_paths=False).load_all()
    return {entry.name: one for entry, one in loaded.items() if not isinstance(one, BadInput)}


def shipped_scenario(name: str) -> Loaded | None:
    return shipped_scenarios().get(name)

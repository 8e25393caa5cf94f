"""The arena's bots. As a solver, each steers your snake against the scenario's bots."""

import random
from functools import partial

from hub.core.i18n import N_
from hub.core.remarks import Say
from hub.core.solver import Solver, Solving, Work
from hub.core.state import Move
from hub.games.arena.solvers.search import ArenaSearch
from hub.games.arena.solvers.simple import easy, medium
from hub.games.arena.view import ArenaView

_SUMMARIES = {
    "hard": N_("Searches several turns ahead, for the most cells that it can reach first."),
    "medium": N_("Goes for food, and keeps out of small pockets and head-on losses."),
    "easy": N_("Wanders toward food, and now and then forgets to turn."),
}
_SIMPLE = {"easy": easy, "medium": medium}


def think(level: str, view: ArenaView, chance: random.Random, say: Say | None = None) -> Work[Move]:
    """One move of a living snake."""
    if level in _SIMPLE:
        return _SIMPLE[level](view, chance, say)
    return (yield from ArenaSearch(view, say).run(chance))


def _play(level: str, view: ArenaView, chance: random.Random, say: Say | None = None) -> Solving:
    while view.is_alive:
        yield (yield from think(level, view, chance, say))
    return None


SOLVERS = [
    Solver(level, text, partial(_play, level), explains=True) for level, text in _SUMMARIES.items()
]

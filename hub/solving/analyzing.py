"""Finds a game's analysis: `hub.games.NAME.analysis` has its `analyze`, if it has one."""

from importlib import import_module
from importlib.util import find_spec

from hub.core.analysis import Analysis
from hub.core.match import AnyMatch
from hub.core.solver import Work
from hub.games import TITLES


def can_analyze(match: AnyMatch) -> bool:
    return match.game.name in TITLES and find_spec(_module(match)) is not None


def analyze(match: AnyMatch) -> Work[Analysis]:
    """Of the whole game, wherever its timeline stands. The match is left as it is."""
    match = match.copy()
    match.timeline.seek(len(match.timeline.moves))
    work: Work[Analysis] = import_module(_module(match)).analyze(match)
    return work


def _module(match: AnyMatch) -> str:
    return f"hub.games.{match.game.name}.analysis"

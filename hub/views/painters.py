"""Finds a game's painter: `hub.views.NAME.painter` holds its `PAINTER`."""

from collections.abc import MutableMapping
from importlib import import_module

from hub.core.match import AnyMatch
from hub.views.painter import AnyPainter


def painter_for(match: AnyMatch, memory: MutableMapping[str, str]) -> AnyPainter:
    kind: type[AnyPainter] = import_module(f"hub.views.{match.game.name}.painter").PAINTER
    return kind(match, memory)

"""Finds a game's painter: `hub.views.NAME.painter` holds its `PAINTER`."""

from __future__ import annotations

from collections.abc import MutableMapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hub.core.match import AnyMatch
    from hub.views.painter import AnyPainter


def painter_for(match: AnyMatch, memory: MutableMapping[str, str]) -> AnyPainter:
    painter: AnyPainter = import_module(f"hub.views.{match.game.name}.painter").PAINTER(
        match, memory
    )
    return painter

"""Each game's face. `hub.ui.panes.NAME` has its `painter.PAINTER` and its `pane.PANE`."""

from __future__ import annotations

from collections.abc import MutableMapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hub.core.match import AnyMatch
    from hub.ui.panes.base import AnyPainter, AnyPane


def painter_for(match: AnyMatch, memory: MutableMapping[str, str]) -> AnyPainter:
    painter: AnyPainter = import_module(f"{__name__}.{match.game.name}.painter").PAINTER(
        match, memory
    )
    return painter


def pane_type(game: str) -> type[AnyPane]:
    pane: type[AnyPane] = import_module(f"{__name__}.{game}.pane").PANE
    return pane

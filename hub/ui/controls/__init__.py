"""Each game's keys and clicks. `hub.ui.controls.NAME.controls` holds its `CONTROLS`."""

from importlib import import_module

from hub.ui.controls.base import AnyPane


def pane_type(game: str) -> type[AnyPane]:
    pane: type[AnyPane] = import_module(f"{__name__}.{game}.pane").PANE
    return pane

"""Each game's keys and clicks. `hub.ui.controls.NAME.controls` holds its `CONTROLS`."""

from importlib import import_module

from hub.ui.controls.base import AnyControls


def controls_type(game: str) -> type[AnyControls]:
    controls: type[AnyControls] = import_module(f"{__name__}.{game}.controls").CONTROLS
    return controls

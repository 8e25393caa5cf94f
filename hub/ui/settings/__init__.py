"""Changing the theme, glyphs, language and keys."""

from hub.core.errors import BadInput, Problem
from hub.ui.context import ScreenContext


def report_settings_problems(hub: ScreenContext) -> None:
    problems = list(hub.settings_problems)
    if hub.settings.keys:
        from hub.ui.settings.rebinding import faults  # which imports every screen

        file = hub.access.home.settings.name
        problems += [Problem(why, file=file) for why in faults(hub.settings.keys, hub.keymap)]
    if problems:
        hub.warn(BadInput(*problems))

"""Choosing a `Look` for this terminal, and a Textual theme to match."""

import os
import sys

from textual.theme import Theme

from hub.storage.settings import Settings
from hub.views import theme
from hub.views.look import Depth, Look

_DEPTHS: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256", None: "mono"}


def choose_look(settings: Settings, color_system: str | None, ascii_only: bool) -> Look:
    no_color = os.environ.get("NO_COLOR") or os.environ.get("TERM", "").startswith(("vt1", "vt2"))
    by_locale = settings.glyphs == "auto" and not locale_is_utf8()
    return Look(
        depth="mono" if no_color else _DEPTHS.get(color_system, "16"),
        dark=settings.theme == "dark",
        color_blind=settings.palette == "color-blind",
        ascii=ascii_only or by_locale or settings.glyphs == "ascii",
    )


def locale_is_utf8() -> bool:
    """Python reports UTF-8 even in the C locale, so the variables are read directly."""
    if sys.platform == "win32":
        return True
    names = ["LC_ALL", "LC_CTYPE", "LANG"]
    if sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8":
        names.remove("LC_CTYPE")  # set by Python itself, on finding the C locale
    # With no locale at all, as in a container or a bare SSH login, the terminal is likely modern.
    locale = next(filter(None, map(os.environ.get, names)), "UTF-8")
    return "utf8" in locale.lower().replace("-", "")


def textual_theme(look: Look) -> Theme:
    color = look.color
    cursor = "reverse" if look.mono else "bold"
    return Theme(
        name=f"hub-{look.depth}-{look.dark}-{look.color_blind}",
        primary=color(theme.ACCENT),
        secondary=color(theme.INFO),
        accent=color(theme.ACCENT),
        warning=color(theme.ACCENT),
        error=color(theme.BAD),
        success=color(theme.GOOD),
        foreground=color(theme.FOREGROUND),
        background=color(theme.BACKGROUND),
        surface=color(theme.SURFACE),
        panel=color(theme.RAISED),
        dark=look.dark,
        variables={
            "text-muted": color(theme.MUTED),
            "border-blurred": color(theme.FAINT),
            "block-cursor-background": color(theme.ACCENT),
            "block-cursor-foreground": color(theme.BACKGROUND),
            "block-cursor-text-style": cursor,
            "block-cursor-blurred-background": color(theme.RAISED),
            "block-cursor-blurred-text-style": cursor,
            "input-cursor-text-style": "reverse" if look.mono else "none",
            "scrollbar": color(theme.FAINT),
            "scrollbar-background": color(theme.BACKGROUND),
        },
    )

"""Stars, par and streaks in words, the same on every screen."""

from hub.core.i18n import _, ngettext
from hub.core.par import STARS
from hub.views.look import Glyph, Look

STAR = Glyph("★", "*")
NO_STAR = Glyph("☆", ".")


def stars_text(stars: int, look: Look) -> str:
    return look.glyph(STAR) * stars + look.glyph(NO_STAR) * (STARS - stars)


def tally_text(stars: int, levels: int, look: Look) -> str:
    return f"{stars}/{STARS * levels}{look.glyph(STAR)}"


def against_par(result: int, par: int) -> str:
    """The difference alone, which gives nothing of the deal away."""
    return (
        _("par {difference:+,}").format(difference=result - par) if result != par else _("on par")
    )


def streak_text(days: int) -> str:
    return ngettext("{count}-day streak", "{count}-day streak", days).format(count=days)

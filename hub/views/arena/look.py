"""The snakes' colors, and the marks that tell them apart without color."""

from hub.core.seats import Seat
from hub.views.look import Color, Glyph

OWN = Color(
    "#6fe06a",
    "#1f9440",
    "bright_green",
    "green",
    Color("#ffffff", "#000000", "bright_white", "black"),
)
"""Your snake has it in whichever seat, and no other snake ever does."""
RIVALS = (
    Color("#5fafff", "#1560bd", "bright_blue", "blue"),
    Color("#ffaf5f", "#c96a00", "yellow"),
    Color("#d787ff", "#8a3fc4", "bright_magenta", "magenta"),
    Color("#5fd7d7", "#008b94", "bright_cyan", "cyan"),
    Color("#ffe75f", "#a08a00", "bright_yellow", "bright_black"),
    Color("#ff87af", "#d0457f", "magenta", "bright_magenta"),
    Color("#afafd7", "#5f5f87", "white", "bright_blue"),
    Color("#d7af87", "#875f3c", "cyan", "bright_red"),
)
TERRITORY = Glyph("·", ".")


def color(seat: Seat, own: Seat) -> Color:
    return OWN if seat == own else RIVALS[seat - 1]


def mark(seat: Seat, own: Seat) -> str:
    """What a head carries, and the roster repeats."""
    return "@" if seat == own else str(seat)

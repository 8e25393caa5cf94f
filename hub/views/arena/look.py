"""The snakes' colors, and the marks that tell them apart without color."""

from hub.core.seats import Seat
from hub.views.look import Color
from hub.views.snake.look import BODY

RIVALS = (
    Color("#afafd7", "#8787af", "white", "bright_black"),
    Color("#ffaf5f", "#ff8700", "yellow"),
    Color("#d787ff", "#af5fd7", "bright_magenta"),
    Color("#5fd7d7", "#00af87", "bright_cyan", "green"),
    Color("#ff87af", "#ff5f87", "magenta"),
    Color("#eeeeee", "#ffffff", "bright_white", "white"),
    Color("#af875f", "#af875f", "cyan", "bright_yellow"),
    Color("#8787ff", "#d7af00", "bright_blue", "bright_green"),
)
"""By seat. Your own snake has Snake's colors, in whichever seat."""
DEAD = Color("#585858", "#9e9e9e", "bright_black", "white")


def color(seat: Seat, own: Seat) -> Color:
    return BODY if seat == own else RIVALS[seat - 1]


def mark(seat: Seat, own: Seat) -> str:
    """The character on a snake's head, which the roster shows too."""
    return "@" if seat == own else str(seat)

"""Snake's colors and glyphs."""

from hub.views import theme
from hub.views.look import Color, Glyph, Ink

_BLUE_HEAD = Color("#e6f5ff", "#00294d", "bright_white", "black")
_BLUE_BODY = Color("#56b4e9", "#0072b2", "bright_cyan", "blue")
_BLUE_TAIL = Color("#24508f", "#9ccbee", "blue", "cyan")
_ORANGE = Color("#ff9d3c", "#d55e00", "bright_yellow", "red")
_PINK = Color("#cc79a7", "#b0508a", "magenta")

HEAD = Color("#f2ffb8", "#0b3d1c", "bright_white", "black", _BLUE_HEAD)
BODY = Color("#6fe06a", "#1f9440", "bright_green", "green", _BLUE_BODY)
GRADIENT = (
    Color("#a3ec58", "#1a7f33", "bright_green", "green", Color("#a8e4ff", "#004a80", "cyan")),
    Color("#38c172", "#25a566", "green", "green", _BLUE_BODY),
    Color("#146680", "#8ccfd6", "cyan", "cyan", _BLUE_TAIL),
)
"""Neck, middle and tail, in true color."""
EYE = Color("#2f7d3b", "#b9e8a8", "green", "bright_green", _BLUE_TAIL)
APPLE = Color("#ff5a5f", "#d81e2c", "bright_red", "red", _ORANGE)
LEAF = Color("#3fae5a", "#17793a", "green")
WALL = Color("#5b6072", "#a09c92", "bright_black", "white")
FRAME = Color("#7a8094", "#7d7a72", "white", "bright_black")
ROUTE = Color("#6c9dff", "#3b63d6", "bright_cyan", "blue", _PINK)
CRASH = theme.BAD

RAMP = tuple(
    Color(dark, light, ansi, ansi_light, Color(blue, light_blue, ansi_blue))
    for dark, light, ansi, ansi_light, blue, light_blue, ansi_blue in (
        ("#d7ff5f", "#005f00", "bright_yellow", "green", "#afffff", "#00005f", "bright_cyan"),
        ("#afff5f", "#008700", "bright_yellow", "green", "#87ffff", "#000087", "bright_cyan"),
        ("#87ff5f", "#00875f", "bright_green", "green", "#87d7ff", "#0000d7", "bright_cyan"),
        ("#87d75f", "#00af00", "bright_green", "green", "#5fd7ff", "#005faf", "cyan"),
        ("#5fd75f", "#00af5f", "bright_green", "cyan", "#5fafff", "#005fd7", "cyan"),
        ("#00d75f", "#00af87", "green", "cyan", "#00afff", "#0087d7", "cyan"),
        ("#00af5f", "#5faf87", "green", "cyan", "#0087ff", "#0087ff", "bright_blue"),
        ("#00af87", "#5fd787", "green", "cyan", "#0087d7", "#00afff", "bright_blue"),
        ("#00875f", "#5fd7af", "cyan", "bright_cyan", "#005fd7", "#5fafff", "bright_blue"),
        ("#008787", "#87d7af", "cyan", "bright_cyan", "#005faf", "#87afff", "blue"),
        ("#005f5f", "#87d7d7", "cyan", "bright_cyan", "#005f87", "#87d7ff", "blue"),
    )
)
"""From neck to tail, without true color. All are among the 256."""

WALL_INK = Ink(WALL)
FRAME_INK = Ink(FRAME)
ROUTE_INK = Ink(ROUTE)
APPLE_INK = Ink(APPLE, bold=True)
CRASH_INK = Ink(theme.BACKGROUND, CRASH, bold=True, standout=True)
SCORE_INK = Ink(theme.ACCENT)

APPLE_MARK = Glyph("●", "O")
POISON_MARK = Glyph("×", "x")
WALL_MARK = Glyph("▒", "#")
CRASH_MARK = Glyph("✗", "X")
HEAD_MARKS = {
    None: Glyph("◆", "@"),
    "U": Glyph("▲", "@"),
    "D": Glyph("▼", "@"),
    "L": Glyph("◀", "@"),
    "R": Glyph("▶", "@"),
}
ARROWS = {"L": Glyph("←", "<"), "D": Glyph("↓", "v"), "R": Glyph("→", ">"), "U": Glyph("↑", "^")}
OPEN_LEVEL, OPEN_UPRIGHT = Glyph("╌", "."), Glyph("╎", ":")
"""An edge that the snake can pass."""
UPPER_HALF, LOWER_HALF, FULL_BLOCK = "▀", "▄", "█"

JOINTS = ("LR", "DU", "DR", "DL", "RU", "LU", "L", "R", "U", "D")
"""The sides by which a line leaves a character, in the order of the two strings below."""
BODY_LINE = Glyph("━┃┏┓┗┛╸╺╹╻", "=|++++==||")
ROUTE_LINE = Glyph("─│╭╮╰╯──││", ".:......::")

"""The map's colors and glyphs."""

from hub.views import theme
from hub.views.look import Color, Glyph, Ink

PALETTE = (
    "#e8836f", "#eedf8a", "#6fbf8e", "#62a8e5", "#b992e0",
    "#f2a7c6", "#4fc9c4", "#b9805a", "#c3d968",
)  # fmt: skip
COLOR_BLIND_PALETTE = (
    "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7", "#dddddd",
)  # fmt: skip
"""Okabe and Ito's, with a light gray for their black."""
SIXTEEN = (
    "red", "bright_yellow", "green", "bright_blue", "bright_magenta", "cyan", "yellow",
    "bright_green", "magenta", "bright_red", "bright_cyan", "blue",
)  # fmt: skip
"""The fills of a terminal with sixteen colors. The grays are kept for sea and blank land."""

BLANK = Color("#454a57", "#dcd8cd", "white", "white")
BLANK_NEAR = Color("#687087", "#c3cbdc", "white", "white")
BLANK_CHOSEN = Color("#a3acc4", "#ffe9b8", "bright_white", "white")
BORDER = Color("#0b0c0f", "#3b3a38", "black", "black")
OUTLINE = Color("#ffffff", "#000000", "magenta")
DARK_TEXT = Color("#14151a", "#14151a", "black", "black")
LIGHT_TEXT = Color("#f4f5f8", "#f4f5f8", "bright_white", "bright_white")
ALARM = Color("#d1001f", "#d1001f", "bright_red")
WIRE = Color("#6b7080", "#9a9892", "bright_black", "bright_black")

NEAR = Ink(
    Color("#14151a", "#14151a", "bright_white"),
    Color("#f4f5f8", "#ffffff", "magenta"),
    bold=True,
    standout=True,
)
BADGE = Ink(LIGHT_TEXT, DARK_TEXT, bold=True)
PICKED_NAME = Ink(theme.BACKGROUND, theme.INFO, bold=True, standout=True)
CLASH = Ink(LIGHT_TEXT, ALARM, bold=True, standout=True)

CLASHING = Glyph("!", "!")
GIVEN = Glyph("•", "*")
PROVING = Glyph("★", "#")
PICKED = Glyph("✓", "+")
POINTER = Glyph("▶", ">")
PENCILED = Glyph("?", "?")
PATTERNS = Glyph("·+~×░=^○╱,╲", ".+~x:=^o/,\\")

SIDES = {
    "U": Glyph("▔", "-"),
    "D": Glyph("▁", "_"),
    "L": Glyph("▏", "|"),
    "R": Glyph("▕", "|"),
}
"""A border along one side of a cell."""
_JOINTS = [frozenset(sides) for sides in ("LR", "UD", "DR", "DL", "UR", "UL")]
WIRES = dict(zip(_JOINTS, map(Glyph, "─│╭╮╰╯", "-|..''"), strict=True))
HEAVY_WIRES = dict(zip(_JOINTS, map(Glyph, "━┃┏┓┗┛", "=I++++"), strict=True))

"""The map's colors and glyphs."""

from hub.views import theme
from hub.views.look import Color, Glyph, Ink

PALETTE = (
    "#f07860", "#f5c542", "#58bd7d", "#58a6f0", "#b486ec",
    "#f79ccb", "#2fcfcf", "#b0713f", "#bfe04a",
)  # fmt: skip
COLOR_BLIND_PALETTE = (
    "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7", "#999999",
)  # fmt: skip
"""Okabe and Ito's, with a gray for their black."""
SIXTEEN = (
    "red", "bright_yellow", "green", "bright_blue", "bright_magenta", "cyan", "yellow",
    "bright_green", "magenta", "bright_red", "bright_cyan", "blue",
)  # fmt: skip
"""The fills of a terminal with sixteen colors. The grays are kept for sea and blank land."""

SEA = Color("#15293d", "#bbe0f2", "black", "bright_white")
BLANK = Color("#f7f0df", "#fffbf0", "white", "white")
"""Paper, as in a coloring book."""
BLANK_SHADE = Color("#c7b283", "#dccb9f", "white", "white")
BLANK_BOX = Color("#f7f0df", "#dcdad4", "white", "white")
"""With no sea around it, paper would be lost on the light theme."""
BLANK_NEAR = Color("#c9d6f2", "#d5d8fa", "white", "white")
BLANK_CHOSEN = Color("#ffffff", "#ffffff", "bright_white", "white")
BORDER = Color("#262524", "#3b3a38", "black", "black")
OUTLINE = Color("#d100a8", "#d100a8", "magenta")
DARK_TEXT = Color("#14151a", "#14151a", "black", "black")
LIGHT_TEXT = Color("#f4f5f8", "#f4f5f8", "bright_white", "bright_white")
ALARM = Color("#d1001f", "#d1001f", "bright_red")
WIRE = Color("#6b7080", "#9a9892", "bright_black", "bright_black")

NEAR = Ink(
    Color("#ffffff", "#ffffff", "bright_white"),
    Color("#46589c", "#46589c", "magenta"),
    bold=True,
    standout=True,
)
OFFSHORE = Ink(Color("#b4c8dc", "#2f4a63", "white", "black"), SEA)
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

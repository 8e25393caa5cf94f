"""The colors and glyphs of what solvers know, by the role that a fact gives a place."""

from typing import NamedTuple

from hub.core.drawing import LABELED, MARKED
from hub.core.geometry import Point
from hub.core.remarks import Fact
from hub.views import theme
from hub.views.drawing import FILLS
from hub.views.look import Color, Glyph, Ink


class RoleStyle(NamedTuple):
    fill: Color | str
    pen: Color
    sign: Glyph
    """Tells the role without color."""

    @property
    def ink(self) -> Ink:
        return Ink(self.pen, self.fill)


_DARK = Color("#101116", "#101116", "black", "black")
_LIGHT = Color("#d5dbe8", "#25262b", "bright_white", "black")

OPEN = RoleStyle(Color("#3bb3d9", "#62c4ea", "cyan", "cyan"), _DARK, Glyph("○", "o"))
CLOSED = RoleStyle(Color("#17394a", "#cdeaf5", "blue", "white"), _LIGHT, Glyph("·", "."))
OTHER_OPEN = RoleStyle(Color("#b08ae8", "#b997ee", "bright_magenta"), _DARK, Glyph("◇", "%"))
OTHER = RoleStyle(Color("#3a2a55", "#e6d8f7", "magenta", "bright_yellow"), _LIGHT, Glyph("∘", ","))
DEAD = RoleStyle(Color("#4d2c33", "#ecd0d0", "red", "bright_red"), _LIGHT, Glyph("×", "x"))
ROUTE = RoleStyle(Color("#f0c93c", "#ffd54a", "bright_yellow"), _DARK, Glyph("•", "*"))
CURRENT = RoleStyle(Color("#ff7ab8", "#ff8cc2", "bright_red", "magenta"), _DARK, Glyph("◆", "!"))
WAY_BACK = RoleStyle(
    Color("#2c6e8f", "#97d0ea", "bright_blue", "bright_green"), _LIGHT, Glyph("·", ".")
)

NUMBERED = RoleStyle(
    Color("#1a1c25", "#fffdf7", "black", "bright_white"), theme.MUTED, Glyph("n", "n")
)
TOUCHED = RoleStyle(Color("#d98a4e", "#e08a3c", "yellow"), _DARK, Glyph(" ", "%"))

ROLES = {
    "wall touched": TOUCHED,
    MARKED: RoleStyle(*FILLS["cyan"], OPEN.sign),
    LABELED: CLOSED,
    "frontier": OPEN,
    "visited": CLOSED,
    "corridor": CLOSED,
    "on the stack": OPEN,
    "exit's frontier": OTHER_OPEN,
    "from exit": OTHER,
    "filled": DEAD,
    "backed out": DEAD,
    "estimate": NUMBERED,
    "place on the tour": NUMBERED,
    "route": ROUTE,
    "chosen": ROUTE,
    "dropped": DEAD,
    "put back": DEAD,
    "cleared": CLOSED,
    "can clear": OPEN,
    "scored": OPEN,
    "reached first": CLOSED,
    "the rivals'": OTHER,
    "turned down": DEAD,
}

ARROWS: dict[Point, Glyph] = {
    (0, -1): Glyph("↑", "^"),
    (0, 1): Glyph("↓", "v"),
    (-1, 0): Glyph("←", "<"),
    (1, 0): Glyph("→", ">"),
}
HEADINGS = {
    "up": theme.RISING,
    "down": theme.FALLING,
    "left": theme.BACKWARD,
    "right": theme.FORWARD,
}
POINTER = Ink(theme.BACKGROUND, theme.FOREGROUND, bold=True, underline=True, standout=True)
EVENT = Glyph("◆", "+")
LIT_LINE = Glyph("▶", ">")


def style_of(fact: Fact) -> RoleStyle:
    if isinstance(fact.color, str) and fact.color:
        return RoleStyle(*FILLS[fact.color], OPEN.sign)
    return ROLES.get(fact.role, OTHER)


def arrow(place: Point, parent: object) -> Glyph | str:
    """From a cell toward its parent."""
    if not isinstance(parent, tuple):
        return ""
    dx, dy = parent[0] - place[0], parent[1] - place[1]
    return ARROWS.get(((dx > 0) - (dx < 0), (dy > 0) - (dy < 0)), "")

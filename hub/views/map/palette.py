"""How each color looks on this terminal. No two look alike, whatever the palette."""

import colorsys
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from hub.views.look import ANSI, Look, Paint, channels
from hub.views.map import look as looks

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_FILLS = 64
_APART = {"truecolor": 12**2, "256": 75**2, "16": 1}
"""The least `_distance` between two fills. A coarse screen has to make a bolder choice."""


class Swatch(NamedTuple):
    fill: Paint
    text: Paint
    pattern: str
    """One character, or none where the fill alone tells the color apart."""


@lru_cache(1024)
def swatch(color: int, palette: tuple[str, ...], look: Look) -> Swatch:
    """When the fills run out, they come round again with a pattern."""
    patterns = look.glyph(looks.PATTERNS)
    if look.mono:
        return Swatch(None, None, patterns[(color - 1) % len(patterns)])
    count = _FILLS if look.shades else len(looks.SIXTEEN)
    lap, index = divmod(color - 1, count)
    fill = _fill(index, palette, look)
    pattern = patterns[(lap - 1) % len(patterns)] if lap else ""
    if look.color_blind:
        pattern = patterns[(lap + index) % len(patterns)]
    return Swatch(fill, text_on(fill), pattern)


@lru_cache(64)
def is_clear(palette: tuple[str, ...]) -> bool:
    """Whether each color can be told from every other at a glance."""
    return all(_distance(*pair) >= _APART["256"] for pair in combinations(palette, 2))


@lru_cache(64)
def has_tan(palette: tuple[str, ...]) -> bool:
    """Whether shaded paper could pass for one of its colors."""
    return any(_distance(color, looks.BLANK_SHADE.dark) < _APART["256"] for color in palette)


def text_on(fill: str) -> Paint:
    red, green, blue = channels(fill)
    return looks.DARK_TEXT if 3 * red + 6 * green + blue > 1120 else looks.LIGHT_TEXT


@lru_cache(1024)
def _fill(index: int, palette: tuple[str, ...], look: Look) -> str:
    """The nearest color that the terminal has and that no earlier one is mistaken for."""
    wanted = _wanted(index, palette, look)
    taken = [_fill(earlier, palette, look) for earlier in range(index)]
    taken += [look.color(looks.BLANK)]
    if look.shades:
        offers = sorted(_cube(), key=lambda offer: _distance(offer, wanted))
        offers = [wanted, *offers] if look.depth == "truecolor" else offers
    else:
        # Muted colors are all nearest to gray, so here the table's order is the better guide.
        offers = [ANSI[name] for name in looks.SIXTEEN]
    for apart in (_APART[look.depth], 1):
        for offer in offers:
            if all(_distance(offer, other) >= apart for other in taken):
                return offer
    raise AssertionError("there are more offers than fills")


def _wanted(index: int, palette: tuple[str, ...], look: Look) -> str:
    colors = looks.COLOR_BLIND_PALETTE if look.color_blind else palette or looks.PALETTE
    if index < len(colors):
        return colors[index]
    # Steps of the golden angle keep any run of hues far apart.
    shade = colorsys.hls_to_rgb(index * 0.381966 % 1, (0.45, 0.6, 0.75)[index % 3], 0.55)
    return "#" + "".join(f"{round(255 * part):02x}" for part in shade)


@cache
def _cube() -> list[str]:
    """The 256-color cube without its grays, which would be lost among sea and blank land."""
    colors = (rgb for rgb in product(_CUBE_LEVELS, repeat=3) if len(set(rgb)) > 1)
    return [f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in colors]


def _distance(one: str, other: str) -> int:
    """Squared, with the channels weighted roughly as the eye does."""
    red, green, blue = (a - b for a, b in zip(channels(one), channels(other), strict=True))
    return 3 * red * red + 4 * green * green + 2 * blue * blue

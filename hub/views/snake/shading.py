"""The body's gradient from head to tail.

Every border between two shades is a cell to send again at each step. So without true color, where
a step must stay small, the body has one color wherever its outline shows its turns.
"""

from functools import lru_cache
from itertools import chain, islice, repeat

from hub.views.look import Look
from hub.views.snake.look import BODY, GRADIENT, RAMP

SHORTEST = 12
"""A shorter snake shows only the front of the gradient."""
SHADES_A_HALF = 8


def body_colors(look: Look, length: int, steps: int, pitch: int) -> list[str]:
    """A color for each cell behind the head, from the neck on."""
    if pitch == 1:
        return _bands(look, length, steps)
    shades, span = _shades(look), max(length - 1, SHORTEST)
    return [shades[index * len(shades) // span] for index in range(length - 1)]


@lru_cache(16)
def _shades(look: Look) -> list[str]:
    if look.depth != "truecolor":
        return [look.color(BODY)]
    neck, middle, tail = GRADIENT
    parts = [index / SHADES_A_HALF for index in range(SHADES_A_HALF)]
    return [look.blend(*ends, part) for ends in ((neck, middle), (middle, tail)) for part in parts]


def _bands(look: Look, length: int, steps: int) -> list[str]:
    """With no gaps, color alone tells two stretches apart, and that takes the whole ramp.

    A band stays on the cells where it was laid, and all bands fade together when a new one begins.
    """
    band = 4
    while band * (len(RAMP) - 1) < length:
        band += band // 2
    shades, sizes = list(map(look.color, RAMP)), chain([steps % band], repeat(band))
    return list(islice(chain(*map(repeat, shades, sizes)), length - 1))

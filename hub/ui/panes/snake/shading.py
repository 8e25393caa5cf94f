"""The body's gradient from head to tail."""

from collections.abc import Iterator
from itertools import chain, repeat

from hub.ui.drawing.look import Look, Paint
from hub.ui.panes.snake.look import BODY, RAMP, TAIL

BANDS = len(RAMP) - 1
SHORTEST_BAND = 4


def body_colors(look: Look, length: int, steps: int, joints_show: bool) -> Iterator[Paint]:
    """A color for each cell behind the head, from the neck on.

    A band stays on the cells where it was laid, and all bands fade together when a new one
    begins. Bands that slid along with the body would each change a cell at every step.
    """
    if joints_show and look.depth != "truecolor":
        return repeat(BODY)  # Then no step sends more than a head and a tail.
    band = SHORTEST_BAND
    while band * BANDS < length:
        band += band // 2
    shades = [look.blend(BODY, TAIL, index / BANDS) for index in range(BANDS + 1)]
    if not joints_show:
        shades = list(map(look.color, RAMP))
    sizes = chain([steps % band], repeat(band))
    return chain(*map(repeat, shades, sizes), repeat(shades[-1]))

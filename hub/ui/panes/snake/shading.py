"""The body's gradient from head to tail."""

from collections.abc import Iterator
from itertools import chain, repeat

from hub.ui.drawing.look import Look, Paint
from hub.ui.panes.snake.look import BODY, HEAD, TAIL

BANDS = 12
SHORTEST_BAND = 4


def body_colors(look: Look, length: int, steps: int, joints_show: bool) -> Iterator[Paint]:
    """A color for each cell behind the head, from the neck on.

    A band stays on the cells where it was laid, and all bands fade together when a new one
    begins. Bands that slid along with the body would each change a cell at every step.
    """
    if joints_show and look.depth != "truecolor":
        return repeat(BODY)
    band = SHORTEST_BAND
    while band * BANDS < length:
        band += band // 2
    shades = [_shade(look, index / BANDS, joints_show) for index in range(BANDS + 1)]
    sizes = chain([steps % band], repeat(band))
    return chain(*map(repeat, shades, sizes), repeat(shades[-1]))


def _shade(look: Look, part: float, joints_show: bool) -> Paint:
    if joints_show or not look.shades:
        return look.blend(BODY, TAIL, part)
    # With nothing else to tell two stretches apart, the gradient starts paler.
    if part < 0.25:
        return look.blend(HEAD, BODY, 0.4 + 2.4 * part)
    return look.blend(BODY, TAIL, (part - 0.25) / 0.75)

"""The lanes along which tiles fall."""

from collections.abc import Iterator
from typing import Literal, get_args

Gravity = Literal["none", "down", "up", "left", "right", "split", "center"]
GRAVITIES: tuple[Gravity, ...] = get_args(Gravity)


def lanes(width: int, height: int, gravity: Gravity, walls: set[int]) -> Iterator[range]:
    """Runs of cells without a wall, each starting where its tiles come to rest."""
    for line in _lines(width, height, gravity):
        floor = 0
        for at, cell in enumerate(line):
            if cell in walls:
                yield line[floor:at]
                floor = at + 1
        yield line[floor:]


def _lines(width: int, height: int, gravity: Gravity) -> list[range]:
    columns = [range(x, width * height, width) for x in range(width)]
    rows = [range(y * width, (y + 1) * width) for y in range(height)]
    lefts, rights = [row[: width // 2] for row in rows], [row[width // 2 :] for row in rows]
    forward, backward = {
        "none": ([], []),
        "down": ([], columns),
        "up": (columns, []),
        "left": (rows, []),
        "right": ([], rows),
        "split": (lefts, rights),
        "center": (rights, lefts),
    }[gravity]
    return forward + [line[::-1] for line in backward]

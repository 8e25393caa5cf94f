"""Sending only the changed part of a row.

Textual resends a row from the left edge of the widget that changed, which on a wide board is most
of the bytes of a frame. It offers no public way to start further right.
"""

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate
from textual.strip import Strip


def narrowed(update: RenderableType | None) -> RenderableType | None:
    if not isinstance(update, ChopsUpdate):
        return update
    pieces = []
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < right and left < end:
                start = _boundary(strip, max(0, left - x), -1)
                stop = _boundary(strip, min(end, right) - x, 1)
                pieces.append((x + start, y, strip.crop(start, stop)))
    return _Pieces(pieces)


class _Pieces(ChopsUpdate):
    def __init__(self, pieces: list[tuple[int, int, Strip]]) -> None:
        self._pieces = pieces

    def render_segments(self, console: Console) -> str:
        return "".join(
            f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self._pieces
        )


def _boundary(strip: Strip, column: int, outwards: int) -> int:
    """The column, or the next one outwards if it would split a wide character."""
    text = strip.text
    if len(text) == strip.cell_length or text.startswith(strip.crop(0, column).text):
        return column
    return column + outwards

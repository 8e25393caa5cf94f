"""Takes Textual's screen updates apart into pieces of rows. It offers no public way to get them."""

from collections.abc import Iterator

from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.strip import Strip


def pieces_of(update: object) -> Iterator[tuple[int, int, Strip]]:
    """Each with its column and row."""
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if strip is not None and x < right and left < end:
                    yield x, y, strip

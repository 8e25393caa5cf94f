"""The editor's brushes for a Lianliankan layout."""

from collections.abc import Sequence
from string import ascii_letters
from typing import Any

from hub.core import limits
from hub.core.brushes import EMPTY, Brush, BrushSet, Values, unused
from hub.core.i18n import _
from hub.games.link.board import BLANK
from hub.games.link.scenario import LinkScenario


class LinkBrushSet(BrushSet):
    key = "layout"
    largest = limits.LINK_SIZE
    replaces = ("width", "height")

    def brushes(self, values: Values, drawn: Sequence[str]) -> list[Brush]:
        faces = [Brush(mark, _("face")) for mark in drawn if mark.isalnum()]
        fresh = unused(ascii_letters.swapcase(), drawn)
        return [
            Brush(BLANK, _("any tile")),
            Brush(EMPTY, _("empty"), "empty"),
            Brush("#", _("wall"), "wall"),
            *faces,
            *(Brush(mark, _("new face")) for mark in fresh),
        ]

    def first(self, values: Values, seed: int) -> dict[str, Any]:
        return {"layout": "\n".join(LinkScenario.read(values).board.rows)}


BRUSHES = LinkBrushSet()

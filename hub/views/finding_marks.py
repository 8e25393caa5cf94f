"""The sign and the name of each kind of finding."""

from typing import NamedTuple

from hub.core.analysis import FindingKind
from hub.core.i18n import N_
from hub.views import theme
from hub.views.look import Glyph, Ink


class FindingMark(NamedTuple):
    glyph: Glyph
    ink: Ink
    name: str


MARKS = {
    FindingKind.WASTE: FindingMark(Glyph("?", "?"), theme.NOTICE, N_("Wasted")),
    FindingKind.CLOSE_CALL: FindingMark(Glyph("!", "!"), theme.KEY, N_("Close call")),
    FindingKind.BLUNDER: FindingMark(Glyph("✗", "X"), theme.FAILURE, N_("The mistake")),
}
"""From the least to the most important."""

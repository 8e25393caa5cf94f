import pytest
from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual.strip import Strip

from hub.ui.terminal.spans import narrowed


@pytest.mark.parametrize(
    ("left", "right", "sent"),
    [
        (1, 2, "\x1b[1;2Hb"),
        (3, 5, "\x1b[1;3H森林"),
        (6, 9, "\x1b[1;7Hcd\x1b[1;9Hx"),
    ],
)
def test_only_the_dirty_span_is_sent_and_never_half_a_character(left, right, sent):
    chops = [{0: Strip([Segment("ab森林cd")]), 8: Strip([Segment("xyz")])}]
    update = ChopsUpdate(chops, [(0, left, right)], [[8, 11]])
    assert narrowed(update).render_segments(Console()) == sent

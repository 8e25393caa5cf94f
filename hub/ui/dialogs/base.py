"""The base class of dialogs: a framed window with a footer, closed by Esc."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from hub.core.text import plain
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.ui.widgets.screen import HubScreen
from hub.views import keys
from hub.views.keys import Action


class Dialog(HubScreen):
    DOUBLE_CLICK_IS_ENTER = False  # its list acts on the first click

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = plain(title)

    def all_actions(self) -> Iterable[Action]:
        yield from self.actions()
        yield Action(keys.BACK, self.leave)
        yield Action(keys.QUIT, self.hub.quit, in_footer=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="window") as window:
            window.border_title = Content(self._heading)
            yield from self.content()
        yield CanvasWidget(self._draw_footer, id="footer")
        yield CanvasWidget(self._draw_too_small, id="too-small")

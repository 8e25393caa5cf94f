"""Paint mode in the editor: entering and leaving it, its mouse, and its changes to the text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events

from hub.core.errors import HubError, first_message
from hub.core.i18n import _
from hub.editing.painting import Painting
from hub.solving.appraising import SAMPLE_SEED
from hub.ui.editor.paint_mode import PaintMode
from hub.ui.editor.text_area import check_length
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.views.canvas import Canvas

if TYPE_CHECKING:
    from hub.ui.editor.screen import EditorScreen


class PaintPane:
    def __init__(self, screen: EditorScreen) -> None:
        self._screen = screen
        self.mode: PaintMode | None = None
        self.widget = CanvasWidget(self._draw, self._click, self._drag, id="paint")

    def start(self) -> None:
        """If it has started already, it reads the text anew."""
        screen = self._screen
        try:
            if (picture := screen.live_check.picture) and not screen.live_check.faulty:
                # A huge generated maze would take seconds to deal again, only to be refused.
                check_length(picture.drawing)
            painting = Painting(screen.document.text, SAMPLE_SEED)
            check_length(painting.text)
        except HubError as error:
            self.stop()
            screen.say(_("Cannot paint yet. {why}").format(why=first_message(error)))
            return
        if self.mode:
            self.mode.show(painting)
        else:
            self.mode = PaintMode(painting, self._painted)
            screen.add_class("-painting")
        if painting.is_first:
            screen.say(_("This scenario has no grid. Your first stroke writes this one into it."))

    def stop(self) -> None:
        self.mode = None
        self._screen.remove_class("-painting")
        self._screen.area.focus()

    def scroll(self, event: events.MouseEvent, by: int) -> None:
        if self.mode:
            self.mode.scroll(*((by, 0) if event.shift or event.ctrl else (0, by)))
            self._screen.changed()

    def release(self) -> None:
        if self.mode:
            self.mode.release()

    def _click(self, x: int, y: int, button: int) -> None:
        if self.mode:
            self.mode.click(x, y, button)

    def _drag(self, x: int, y: int, button: int) -> None:
        if self.mode:
            self.mode.drag(x, y, button)
            self._screen.changed()

    def _draw(self, canvas: Canvas) -> None:
        if self.mode:
            self.mode.draw(canvas)

    def _painted(self, new_stroke: bool) -> None:
        assert self.mode
        screen = self._screen
        if new_stroke:
            screen.area.history.checkpoint()
        screen.area.set_text(self.mode.painting.text)
        screen.say("")
        screen.take_text()

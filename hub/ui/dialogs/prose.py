"""A dialog's sentences. Textual breaks lines only at spaces, and Chinese has none."""

from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from hub.views.text import wrap


class Prose(Static):
    def __init__(self, text: str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self._text = text

    def show(self, text: str, fault: bool = False) -> None:
        self._text = text
        self.set_class(fault, "-fault")
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrap(self._text, width))

    def render(self) -> Content:
        return Content("\n".join(wrap(self._text, self.content_size.width)))

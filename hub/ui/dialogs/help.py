"""What a screen is for, and its keys."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult

from hub.core.i18n import _
from hub.ui import keys
from hub.ui.dialogs.base import Dialog
from hub.ui.drawing import theme
from hub.ui.drawing.board import Board
from hub.ui.drawing.canvas import Canvas, Span
from hub.ui.drawing.text import pad, wrap
from hub.ui.keys import Action


class Help(Dialog):
    def __init__(self, text: str, listed: Sequence[Action]) -> None:
        super().__init__(_("Help"))
        self._text, self._listed = text, listed
        self._top = self._hidden = 0

    def content(self) -> ComposeResult:
        yield Board(self._draw, id="help")

    def actions(self) -> Iterable[Action]:
        yield Action(keys.UP, partial(self._scroll, -3), _("scroll"), in_footer=self._hidden > 0)
        yield Action(keys.DOWN, partial(self._scroll, 3), in_footer=False)
        for key in (keys.HELP, keys.SELECT):
            yield Action(key, self.leave, in_footer=False)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(3)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-3)

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(self._hidden, self._top + by))
        self.changed()

    def _draw(self, canvas: Canvas) -> None:
        rows: list[list[Span]] = [[(line, theme.TEXT)] for line in wrap(self._text, canvas.width)]
        rows += [[], *self._key_rows(canvas.width)]
        hidden = max(0, len(rows) - canvas.height)
        if hidden != self._hidden:
            self._hidden = hidden
            self.changed()
        for y, row in enumerate(rows[min(self._top, hidden) :]):
            canvas.spans(0, y, row)
        if self._top < hidden:
            canvas.put(canvas.width - 1, canvas.height - 1, theme.FALLING, theme.KEY)

    def _key_rows(self, width: int) -> list[list[Span]]:
        labels = self._labels()
        steer = labels.pop(self._steering_keys(), None)
        key_width = min(12, max(map(cell_len, labels), default=0)) + 2
        cells = [(name.ljust(key_width - 1) + " ", label) for name, label in labels.items()]
        half = width // 2
        narrow = [cell for cell in cells if cell_len("".join(cell)) < half]
        rows: list[list[Span]] = []
        if steer:
            rows.append([(f"{self._steering_keys()}  ", theme.KEY), (steer, theme.QUIET)])
        depth = (len(narrow) + 1) // 2
        for row in range(depth):
            rows.append([])
            for name, label in narrow[row::depth]:
                rows[-1] += (name, theme.KEY), (pad(label, half - cell_len(name)), theme.QUIET)
        wide = (cell for cell in cells if cell not in narrow)
        return rows + [[(name, theme.KEY), (label, theme.QUIET)] for name, label in wide]

    def _labels(self) -> dict[str, str]:
        """By the keys as shown. Of two actions on one key, the first is the one that works."""
        labels: dict[str, str] = {}
        steer = {action.text for action in self._listed if action.key in keys.DIRECTIONS.values()}
        for action in self._listed:
            as_one = len(steer) == 1 and action.key in keys.DIRECTIONS.values()
            shown = self._steering_keys() if as_one else self.hub.keymap.all_shown(action.key)
            labels.setdefault(shown, action.text)
        return labels

    def _steering_keys(self) -> str:
        return f"{self.hub.look.glyph(theme.ARROWS)} wasd hjkl"

"""A framed message over the board: a pause, a countdown, an ending."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.look import Color, Ink
from hub.views.text import wrap

Choice = tuple[str, str, Callable[[], object]]
"""A key as it is shown, what it does in words, and what a click on it calls."""


@dataclass(frozen=True)
class Card:
    heading: str
    color: Color = theme.ACCENT
    lines: Sequence[tuple[str, Ink]] = ()
    choices: Sequence[Choice] = ()

    def draw(self, canvas: Canvas) -> None:
        widest = min(44, canvas.width - 6)
        lines = [(line, ink) for text, ink in self.lines if text for line in wrap(text, widest)]
        # The footer and the help still have the keys that do not fit.
        choices = self.choices[: max(1, canvas.height - 4 - len(lines) - bool(lines))]
        keys = max((cell_len(key) for key, _label, _click in choices), default=0) + 2
        menu = max((keys + cell_len(label) for _key, label, _click in choices), default=0)
        width = max(cell_len(self.heading), menu, *(cell_len(line) for line, _ink in lines)) + 6
        height = 3 + len(lines) + bool(lines) + len(choices) + bool(choices)

        card = Canvas(width, height, canvas.look, Ink(bg=theme.SURFACE))
        card.on_click(0, 0, width, height, lambda: None)
        card.box(0, 0, width, height, Ink(self.color, theme.SURFACE))
        card.center(1, self.heading, Ink(self.color, theme.SURFACE, bold=True))
        for y, (line, ink) in enumerate(lines, 3):
            card.center(y, line, ink._replace(bg=theme.SURFACE))
        left = (width - menu) // 2
        for y, (key, label, click) in enumerate(choices, height - 1 - len(choices)):
            card.put(left, y, key, theme.KEY._replace(bg=theme.SURFACE))
            card.put(left + keys, y, label, Ink(theme.MUTED, theme.SURFACE))
            card.on_click(1, y, width - 2, 1, click)
        canvas.paste(max(0, canvas.width - width) // 2, max(0, canvas.height - height) // 2, card)

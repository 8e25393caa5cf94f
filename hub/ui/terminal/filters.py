"""Output filters for ASCII and NO_COLOR, which cover Textual's own widgets too."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from hub.views.ascii import to_ascii


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=to_ascii(segment.text))
            for segment in segments
        ]


class Colorless(LineFilter):
    """Textual answers NO_COLOR with shades of gray, which are still colors."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and style.without_color) for text, style, _control in segments]

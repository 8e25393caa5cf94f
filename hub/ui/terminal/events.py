"""Turning keys and escape sequences into Textual's events."""

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

from hub.ui.terminal.input_splitter import Kind, Piece

LONGEST_SEQUENCE = 32
"""Textual's parser takes a longer sequence for typed text."""
# Not among them is a resize, which would get around the limit on a window's size.
_WANTED = (
    events.Key,
    events.MouseEvent,
    events.AppFocus,
    events.AppBlur,
    messages.TerminalSupportsSynchronizedOutput,
)


class Translator:
    def __init__(self) -> None:
        self._parser = XTermParser()

    def events(self, piece: Piece) -> list[Message]:
        if piece.kind is Kind.ESCAPE:
            return [events.Key("escape", "\x1b")]
        if piece.kind is Kind.PASTE:
            return [events.Paste(piece.text)]
        if piece.kind is Kind.SEQUENCE:
            return self._sequence(piece.text)
        typed = list(self._parser.feed(piece.text))
        if piece.kind is Kind.ALT:
            keys = (key for key in typed if isinstance(key, events.Key))
            return [events.Key(f"alt+{key.key}", key.character) for key in keys]
        return typed

    def _sequence(self, text: str) -> list[Message]:
        """An unknown sequence is dropped. Textual would press each of its characters."""
        try:
            found = list(self._parser.feed(text)) if len(text) <= LONGEST_SEQUENCE else []
        except (ValueError, OverflowError):
            found = []
        if text.endswith("~"):  # Textual takes the number of an unknown key for a character's.
            found = [event for event in found if not getattr(event, "is_printable", False)]
        wanted: list[Message] = [event for event in found if isinstance(event, _WANTED)]
        if not wanted:
            self._parser = XTermParser()  # the old one may still be waiting for more
        return wanted

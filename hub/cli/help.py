"""`--help` in the player's language. tools/translations.py collects the same pieces."""

import re
from collections.abc import Iterable

import click

from hub.core.i18n import _

_REMARKS = re.compile(r"(.*?)(?:(?:^|  )(\[[^\[]*\]))?", re.DOTALL)
"""An option's help, and what click adds to it in brackets."""


class Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, prefix or _("Usage: "))

    def write_heading(self, heading: str) -> None:
        super().write_heading(_(heading))

    def write_text(self, text: str) -> None:
        paragraphs = []
        for paragraph in text.split("\n\n"):
            if paragraph.startswith("\b\n"):
                _mark, first, *rest = paragraph.split("\n")
                paragraphs.append("\n".join(("\b", _(first), *rest)))
            else:
                prose = _(" ".join(paragraph.split()))
                paragraphs.append(_wrapped(prose, self.width - self.current_indent))
        super().write_text("\n\n".join(paragraphs))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = list(rows)
        terms = min(max(len(term) for term, _text in rows), col_max) + col_spacing
        width = max(10, self.width - terms - self.current_indent)
        wrapped = [(term, _wrapped(_with_remarks(text), width)) for term, text in rows]
        super().write_dl(wrapped, col_max, col_spacing)


class Context(click.Context):
    formatter_class = Formatter


def translated(command: click.Command) -> click.Command:
    """Give a command, and those below it, this help."""
    command.context_class = Context
    # Click would cut it to the window's width, and a part is not in the catalog.
    command.short_help = command.get_short_help_str(limit=200)
    for below in getattr(command, "commands", {}).values():
        translated(below)
    return command


def _with_remarks(text: str) -> str:
    match = _REMARKS.fullmatch(text)
    own, remarks = match.groups("") if match else (text, "")
    return f"{_(own)}  {remarks.replace('default: ', _('default: '))}".strip()


def _wrapped(text: str, width: int) -> str:
    """Click counts characters, not columns. It leaves a paragraph that starts with \\b alone."""
    from hub.views.text import wrap

    return "\n".join(("\b", *wrap(text, width))) if text else ""

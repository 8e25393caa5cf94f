"""Draws the editor's preview and the report below the text."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from hub.core.errors import Problem
from hub.core.i18n import _, ngettext
from hub.ui.editor import look as looks
from hub.ui.editor.keys import RESIZES, SAVE, TRY, WIDE
from hub.ui.editor.live_check import LiveCheck, LivePicture
from hub.views import keys, theme
from hub.views.canvas import Canvas
from hub.views.keys import Action, Keymap
from hub.views.look import Glyph, Ink, Look
from hub.views.panel import Chips, Item, Note
from hub.views.text import wrap

_KEY_OF_LINE = re.compile(r"\s*\[?\s*([\w-]+)\s*[=\]]")
_VERDICTS = {
    True: (theme.DONE, theme.SUCCESS),
    False: (theme.FAULT, theme.FAILURE),
    None: (Glyph("?", "?"), theme.KEY),
}


def draw_picture(canvas: Canvas, live_check: LiveCheck) -> bool:
    """Returns whether it is still moving."""
    for y in range(canvas.height):
        canvas.put(0, y, looks.UPRIGHT, theme.RULE)
    inner = canvas.blank(canvas.width - 1, canvas.height)
    picture = live_check.picture
    if picture and inner.width and inner.height > 2:
        verdict, ink = _verdict(canvas.look, picture, live_check.faulty)
        lines = wrap(verdict, inner.width - 2)[:4]
        board = Canvas(inner.width, inner.height - max(2, len(lines)), canvas.look)
        picture.painter.paint(board)
        board.hotspots.clear()
        inner.paste(0, 0, board)
        for y, line in enumerate(lines, inner.height - len(lines)):
            inner.center(y, line, ink)
    elif live_check.faulty:
        inner.center(inner.height // 2, _("No picture yet"), theme.QUIET)
    canvas.paste(1, 0, inner)
    return bool(picture and picture.painter.animating)


def _verdict(look: Look, picture: LivePicture, outdated: bool) -> tuple[str, Ink]:
    if outdated:
        return _("the last good picture"), theme.QUIET
    if picture.appraisal is None:
        return _("thinking…"), theme.QUIET
    sign, ink = _VERDICTS[picture.appraisal.winnable]
    return f"{look.glyph(sign)} {picture.appraisal.text}", ink


def draw_problem(canvas: Canvas, problem: Problem, among: Sequence[Problem], key: str) -> None:
    """`key` leads to the next problem."""
    sign, ink = (looks.WARNING, theme.KEY) if problem.warning else (theme.FAULT, theme.FAILURE)
    place = _("Line {line}").format(line=problem.line or 1)
    _draw_rule(canvas, f"{canvas.look.glyph(sign)} {place}", ink)
    count = ngettext("{count} problem", "{count} problems", len(among)).format(count=len(among))
    aside = canvas.clip(f" {key} {count} ", canvas.width // 2)
    canvas.put(canvas.width - 1 - cell_len(aside), 0, aside, theme.QUIET)
    _draw_below(canvas, Note(problem.message, theme.TEXT))


def draw_note(canvas: Canvas, heading: str, text: str, ink: Ink = theme.QUIET) -> None:
    _draw_rule(canvas, heading, theme.QUIET)
    _draw_below(canvas, Note(text, ink))


def about_key(live_check: LiveCheck, line: str) -> tuple[str, str]:
    """The key on this line and what it is for, or else the keys that the scenario has not used."""
    if live_check.picture is None:
        return "", ""
    scenario = live_check.picture.loaded.scenario
    fields = type(scenario).model_fields
    found = _KEY_OF_LINE.match(line)
    if found and (key := scenario.known_key(found[1])) in fields:
        return key, _(fields[key].description or "")
    unused = [key for key in fields if key not in scenario.model_fields_set]
    return "", _("More keys: {keys}").format(keys=", ".join(unused)) if unused else ""


def draw_paint_keys(canvas: Canvas, actions: Iterable[Action], keymap: Keymap) -> None:
    """The keys of paint mode that the footer has no room for."""
    wanted = [one for one in actions if one.key in {*RESIZES, keys.UNDO, SAVE, TRY, WIDE}]
    chips = [[(keymap.shown(one.key), theme.KEY), (f" {one.text}", theme.QUIET)] for one in wanted]
    _draw_rule(canvas, "", theme.QUIET)
    _draw_below(canvas, Chips(chips, gap=2))


def _draw_rule(canvas: Canvas, heading: str, ink: Ink) -> None:
    canvas.put(0, 0, canvas.look.glyph(theme.LINE) * canvas.width, theme.RULE)
    canvas.put(1, 0, f" {heading} " if heading else "", ink)


def _draw_below(canvas: Canvas, item: Item) -> None:
    words = canvas.blank(canvas.width - 2, canvas.height - 1)
    item.draw(words, 0)
    canvas.paste(1, 1, words)

"""Writing a fact in a cell: as much of its value and its parent arrow as there is room for."""

from rich.cells import cell_len

from hub.core.geometry import Point
from hub.core.remarks import Fact, spelled
from hub.views.canvas import Canvas
from hub.views.explain import look as looks
from hub.views.explain.look import RoleStyle
from hub.views.look import Ink

Box = tuple[int, int, int, int]
"""Left, top, width and height."""


def draw_cell(
    canvas: Canvas,
    box: Box,
    point: Point,
    fact: Fact | None,
    ink: Ink,
    style: RoleStyle | None,
    sign: str = "",
    blank: str = "",
) -> None:
    """`sign` stands in for the arrow, and `blank` is written if there is no fact."""
    left, top, width, height = box
    glyph = canvas.look.glyph
    if style in (looks.CURRENT, looks.OPEN, looks.OTHER_OPEN):
        ink = ink._replace(standout=True)
    canvas.fill(*box, ink)
    arrow = sign or glyph(looks.arrow(point, fact.parent if fact else None))
    if fact and (heading := looks.HEADINGS.get(fact.values.get("going", ""))):
        arrow = sign.strip("@") + glyph(heading)
    label = spelled(fact.label) if fact else blank
    unclear = style in (looks.DEAD, looks.ROUTE) and not (canvas.look.shades or sign)
    if style and (unclear or not (arrow or label)):
        arrow = glyph(style.sign)
    if height == 1:
        forms = (arrow or " ") + label, sign or label, arrow
        canvas.put(left, top, next(text for text in forms if cell_len(text) <= width), ink)
        return
    values = fact.values if fact else {}
    parts = (
        f"{values['g']}+{values['h']}"
        if values.get("f") == values.get("g", 0) + values.get("h", 0)
        else ""
    )
    for row, text in enumerate([parts, label, arrow][-height:], top):
        if cell_len(text) <= width:
            canvas.put(
                left + (width - cell_len(text)) // 2, row, text, ink._replace(bold=text is label)
            )

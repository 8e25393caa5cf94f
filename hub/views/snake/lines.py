"""The lines around and on a board: its frame, and a route."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from hub.core.board import Board
from hub.core.geometry import OPPOSITE, STEPS, Point
from hub.views.canvas import Canvas
from hub.views.look import Ink, Look, Paint
from hub.views.snake import look as looks
from hub.views.snake.layout import Layout


def draw_frame(canvas: Canvas, layout: Layout, board: Board, color: Paint) -> None:
    """Solid where the edge kills; broken where the board wraps or goes on out of view."""
    left, right = layout.left - 1, layout.left + layout.width
    top, bottom, ink = layout.top - 1, layout.top + layout.height, Ink(color)
    if canvas.look.pixels and not board.wrap:
        canvas.put(left, top, "▄" * (layout.width + 2), ink)
        for x in (left, right):
            canvas.fill(x, top + 1, 1, layout.height, Ink(bg=color))
        canvas.put(left, bottom, "▀" * (layout.width + 2) * (not layout.is_odd), ink)
    else:
        canvas.box(left, top, layout.width + 2, layout.height + 2, ink)
    ink = Ink(looks.OPEN_EDGE)
    for y, edge in ((top, 0), (bottom, board.height - 1)):
        if board.wrap or edge not in layout.rows:
            canvas.put(left + 1, y, canvas.look.glyph(looks.OPEN_LEVEL) * layout.width, ink)
    for x, edge in ((left, 0), (right, board.width - 1)):
        if board.wrap or edge not in layout.columns:
            for y in range(top + 1, bottom):
                canvas.put(x, y, looks.OPEN_UPRIGHT, ink)


def trace(
    route: Iterable[Point], layout: Layout, board: Board, look: Look
) -> Iterator[tuple[int, int, str]]:
    """The characters of a thin line along these cells, from the middle of one to the next."""
    sides: dict[Point, set[str]] = defaultdict(set)
    for one, other in pairwise(route):
        move = next((move for move in STEPS if board.ahead(one, move) == other), None)
        if move is None:  # a portal
            continue
        ends = [(one, move), (other, OPPOSITE[move])]
        shown = [(layout.middle(point), side) for point, side in ends if layout.shows(point)]
        for place, side in shown:
            sides[place].add(side)
        dx, dy = STEPS[move]
        if len(shown) == 2 and (one[0] + dx, one[1] + dy) == other:
            (x, y), end = shown[0][0], shown[1][0]
            while (x, y) != end and (x := x + dx, y := y + dy) != end:
                sides[x, y] |= {move, OPPOSITE[move]}
    chars = dict(zip(looks.JOINTS, look.glyph(looks.ROUTE_LINE), strict=True))
    for (x, y), used in sides.items():
        yield x, y, chars["".join(sorted(used)[:2])]

"""Whatever is drawn in line characters: the frame, a route, and the board without color."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hub.core.geometry import OPPOSITE, STEPS, Point
from hub.games.snake.board import SnakeBoard
from hub.games.snake.rules import SnakeState
from hub.views.canvas import Canvas
from hub.views.look import Glyph, Ink
from hub.views.snake import look as looks
from hub.views.snake.layout import Layout

_MOVES = {step: move for move, step in STEPS.items()}


def draw_frame(canvas: Canvas, layout: Layout, board: SnakeBoard) -> None:
    """Solid where the edge kills; broken where the board wraps or goes on out of view."""
    margin = 1 + (layout.gap and layout.left > 1)
    left, right = layout.left - margin, layout.left + layout.width + margin - 1
    top, bottom = layout.top - 1, layout.top + layout.height
    canvas.box(left, top, right - left + 1, bottom - top + 1, looks.FRAME_INK)
    level = canvas.look.glyph(looks.OPEN_LEVEL) * (right - left - 1)
    for y, edge in ((top, 0), (bottom, board.height - 1)):
        if board.wrap or edge not in layout.rows:
            canvas.put(left + 1, y, level, looks.FRAME_INK)
    for x, edge in ((left, 0), (right, board.width - 1)):
        if board.wrap or edge not in layout.columns:
            for y in range(top + 1, bottom):
                canvas.put(x, y, looks.OPEN_UPRIGHT, looks.FRAME_INK)


def draw_route(canvas: Canvas, layout: Layout, state: SnakeState, route: Sequence[Point]) -> None:
    """A thin line over bare floor. It passes under the body, which will have gone by then."""
    board = state.board
    steps = [
        step
        for step in pairwise([board.points[state.body[0]], *route])
        if any(state.is_free(board.cell(point)) for point in step)
    ]
    for x, y, char in _trace(canvas, layout, steps, looks.ROUTE_LINE):
        if x < canvas.width and y < canvas.height and canvas.chars[y][x] == " ":
            canvas.put(x, y, char, looks.ROUTE_INK)


def draw_board(canvas: Canvas, layout: Layout, state: SnakeState) -> None:
    wall = canvas.look.glyph(looks.WALL_MARK) * layout.pitch
    for point in filter(layout.shows, state.board.walls):
        x, y = layout.pixel(point)
        for row in range(y // 2, (y + layout.pitch) // 2):
            canvas.put(layout.left + x, layout.top + row, wall, looks.WALL_INK)
    body = [state.board.points[cell] for cell in state.body]
    for x, y, char in _trace(canvas, layout, pairwise(body), looks.BODY_LINE):
        canvas.put(x, y, char, Ink(looks.BODY))
    head = Ink(looks.CRASH if state.crash else looks.HEAD, bold=True)
    canvas.put(*layout.middle(body[0]), looks.HEAD_MARKS[state.heading], head)


def _trace(
    canvas: Canvas, layout: Layout, steps: Iterable[tuple[Point, Point]], line: Glyph
) -> Iterator[tuple[int, int, str]]:
    """The characters of a line along these steps, from the middle of one cell to the next."""
    sides: dict[Point, set[str]] = defaultdict(set)
    for one, other in steps:
        dx, dy = other[0] - one[0], other[1] - one[1]
        if dx and dy:  # a portal
            continue
        wraps = abs(dx + dy) > 1
        move = _MOVES[_sign(-dx), _sign(-dy)] if wraps else _MOVES[dx, dy]
        ends = [(one, move), (other, OPPOSITE[move])]
        shown = [(layout.middle(point), side) for point, side in ends if layout.shows(point)]
        for place, side in shown:
            sides[place].add(side)
        if len(shown) == 2 and not wraps:
            (x, y), end = shown[0][0], shown[1][0]
            while (x, y) != end and (x := x + dx, y := y + dy) != end:
                sides[x, y] |= {move, OPPOSITE[move]}
    chars = dict(zip(looks.JOINTS, canvas.look.glyph(line), strict=True))
    for (x, y), used in sides.items():
        yield x, y, chars["".join(sorted(used)[:2])]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

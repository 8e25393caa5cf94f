"""The board in half blocks, for a terminal with color."""

import math
from collections.abc import Collection
from functools import lru_cache

from hub.core.geometry import STEPS, Point
from hub.games.snake.board import SnakeBoard
from hub.games.snake.rules import SnakeState
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.look import Ink, Look, Paint
from hub.views.snake import look as looks
from hub.views.snake.layout import Layout
from hub.views.snake.shading import body_colors


class BlockPicture:
    def __init__(self, layout: Layout, rows: list[list[Paint]] | None = None) -> None:
        self.layout = layout
        self.side = layout.pitch - layout.gap
        """Of the square that is drawn for a cell."""
        self.rows = rows or [[None] * layout.width for _y in range(2 * layout.height)]

    def copy(self) -> "BlockPicture":
        return BlockPicture(self.layout, [row[:] for row in self.rows])

    def square(self, point: Point, paint: Paint, joined: Point | None = None) -> None:
        """A cell, and the gap between it and the cell that it is `joined` to."""
        layout = self.layout
        if not layout.shows(point):
            return
        left, top = layout.pixel(point)
        right, bottom = left + self.side, top + self.side
        if joined and layout.gap and layout.shows(joined) and math.dist(point, joined) == 1:
            dx, dy = joined[0] - point[0], joined[1] - point[1]
            left, right = left - (dx == -1), right + (dx == 1)
            top, bottom = top - (dy == -1), bottom + (dy == 1)
        run = [paint] * (right - left)
        for row in self.rows[top:bottom]:
            row[left:right] = run

    def dot(self, point: Point, x: int, y: int, paint: Paint) -> None:
        """One pixel of a cell's square."""
        if self.layout.shows(point):
            left, top = self.layout.pixel(point)
            self.rows[top + y][left + x] = paint

    def show(self, canvas: Canvas) -> None:
        left, room = self.layout.left, canvas.width - self.layout.left
        halves = zip(self.rows[::2], self.rows[1::2], strict=True)
        for y, (upper, lower) in zip(range(self.layout.top, canvas.height), halves, strict=False):
            chars, inks = zip(*map(_character, upper[:room], lower), strict=True)
            canvas.chars[y][left : left + len(chars)] = chars
            canvas.inks[y][left : left + len(inks)] = inks


def draw(canvas: Canvas, layout: Layout, state: SnakeState, route: Collection[Point]) -> None:
    picture = _walls(state.board, layout).copy()
    if layout.pitch == 1:
        faint = canvas.look.blend(theme.BACKGROUND, looks.ROUTE, 0.6)
        for point in route:
            picture.square(point, faint)
    _draw_body(picture, canvas.look, state)
    _draw_head(picture, state)
    for apple in state.apples:
        _draw_apple(picture, state.board.points[apple])
    picture.show(canvas)


@lru_cache(1024)
def _character(upper: Paint, lower: Paint) -> tuple[str, Ink]:
    """Shapes rather than backgrounds wherever possible, so a row of snake needs only one ink."""
    if upper is None:
        return (" ", Ink(looks.BODY)) if lower is None else (looks.LOWER_HALF, Ink(lower))
    if upper == lower:
        return looks.FULL_BLOCK, Ink(upper)
    return looks.UPPER_HALF, Ink(upper, lower)


@lru_cache(8)
def _walls(board: SnakeBoard, layout: Layout) -> BlockPicture:
    picture, walls = BlockPicture(layout), board.walls
    for x, y in walls:
        right, below, diagonal = (x + 1, y), (x, y + 1), (x + 1, y + 1)
        for neighbor in (right, below):
            picture.square((x, y), looks.WALL, neighbor if neighbor in walls else None)
        if layout.gap and walls >= {right, below, diagonal} and layout.shows(diagonal):
            picture.dot((x, y), picture.side, picture.side, looks.WALL)
    return picture


def _draw_body(picture: BlockPicture, look: Look, state: SnakeState) -> None:
    ahead, *body = map(state.board.points.__getitem__, state.body)
    colors = body_colors(look, len(state.body), state.steps, picture.layout.pitch)
    for point, color in zip(body, colors, strict=True):
        picture.square(point, color, ahead)
        ahead = point


def _draw_head(picture: BlockPicture, state: SnakeState) -> None:
    head, last = state.board.points[state.body[0]], picture.side - 1
    picture.square(head, looks.CRASH if state.crash else looks.HEAD)
    if last < 3 or state.crash:
        return
    dx, dy = STEPS[state.heading or "R"]
    inset = int(last > 3)
    forward = last - 1 if dx + dy > 0 else 1
    for aside in (inset, last - inset):
        picture.dot(head, *((forward, aside) if dx else (aside, forward)), looks.EYE)


def _draw_apple(picture: BlockPicture, apple: Point) -> None:
    last = picture.side - 1
    picture.square(apple, looks.APPLE)
    if last >= 3:
        for x, y in ((0, 0), (0, last), (last, 0), (last, last)):
            picture.dot(apple, x, y, None)
        picture.dot(apple, last - 1, 0, looks.LEAF)

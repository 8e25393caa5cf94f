"""Drawing tiles, walls and links on a canvas, in board positions."""

from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

from rich.cells import cell_len

from hub.core.geometry import Point
from hub.games.link.board import EMPTY, WALL, Route, TileBoard
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.link import look as art
from hub.views.link.layout import TileLayout
from hub.views.link.selection import numbered_columns
from hub.views.link.tiles import Mark, body, sprite, tile_ink
from hub.views.look import Color, Glyph, Ink, Paint


def hues(faces: Sequence[str]) -> dict[str, Color]:
    return {face: art.HUES[at % len(art.HUES)] for at, face in enumerate(faces)}


class TileDrawer:
    """Draws on one canvas, at one scale, with one set of tiles."""

    def __init__(
        self, canvas: Canvas, layout: TileLayout, dealt: TileBoard, tile_set: str, in_play: bool
    ) -> None:
        self.canvas, self.layout, self._dealt = canvas, layout, dealt
        faces = sorted(dealt.faces())
        self._hues = hues(faces)
        narrow = layout.pitch[0] == 1
        self._glyphs = art.glyphs(faces, tile_set, narrow, canvas.look.ascii)
        if narrow and art.is_too_wide(tile_set) and not (in_play or canvas.look.ascii):
            # Letters in place of the faces would be noise to someone who picks none of them.
            self._glyphs = dict.fromkeys(faces, art.PIP)
        self._wide = any(cell_len(glyph) > 1 for glyph in self._glyphs.values())
        self._sprites: dict[tuple[str, Mark], Canvas] = {}

    def board(
        self, board: TileBoard, marks: Mapping[Point, Mark], lifted: Container[Point] = ()
    ) -> None:
        across, down = self.layout.pitch
        bricks = self.canvas.look.glyph(art.WALL) * across
        for cell, face in enumerate(board.cells):
            point = board.point(cell)
            if face == EMPTY or point in lifted:
                if self._dealt.cells[cell] != EMPTY:
                    self.dot(point, art.FLOOR, art.FLOOR_INK)
            elif face == WALL:
                x, y = self.layout.corner(point)
                for row in range(y, y + down):
                    self.canvas.put(x, row, bricks, art.WALL_INK)
            else:
                plain = Mark.FAINT if down == 1 and sum(point) % 2 else Mark.PLAIN
                self.tile(self.layout.corner(point), face, marks.get(point, plain))
        if self.canvas.look.mono and across > 2:
            for point in (point for point, mark in marks.items() if mark is Mark.TWIN):
                self._flank(point, art.TWIN_SIDES)

    def tile(self, corner: Point, face: str, mark: Mark = Mark.PLAIN) -> None:
        """A tile at any place on the canvas. A face that the board lacks is a tile's back."""
        if (face, mark) not in self._sprites:
            look = self.canvas.look
            glyph = self._glyphs.get(face) or look.glyph(art.BACK)
            ink = tile_ink(self._hues.get(face, theme.MUTED), mark, look)
            self._sprites[face, mark] = sprite(glyph, ink, self.layout.pitch, self._wide, look)
        if 0 <= corner[0] < self.canvas.width and corner[1] >= 0:
            self.canvas.paste(*corner, self._sprites[face, mark])

    def dot(self, point: Point, glyph: Glyph, ink: Ink) -> None:
        self.canvas.put(*self.layout.middle(point), glyph, ink)

    def label(self, point: Point, text: Glyph | str, ink: Ink) -> None:
        """A user's mark goes beside the face, which must stay in view."""
        (x, y), room = self.layout.middle(point), max(1, (self.layout.pitch[0] - 1) // 2)
        self.canvas.put(x - room, y, self.canvas.clip(self.canvas.look.glyph(text), room), ink)

    def cursor(self, board: TileBoard, point: Point) -> None:
        """What a tile's own marking cannot show: a cursor between tiles, or in few colors."""
        across, on_tile = self.layout.pitch[0], board.face(point)
        if across > 2 and not (on_tile and self.canvas.look.shades):
            self._flank(point, art.CURSOR_SIDES)
        elif not on_tile:
            block = Ink(bg=theme.FOREGROUND, standout=True)
            self.canvas.fill(*self.layout.corner(point), across, 1, block)

    def link(self, route: Route, ink: Ink, ends_on_tile: bool = True) -> None:
        corners = [self.layout.middle(point) for point in route]
        strokes: dict[Point, Glyph] = {}
        for (x1, y1), (x2, y2) in pairwise(corners):
            if x1 != x2 and y1 != y2:  # A user's route may jump.
                continue
            for x in range(min(x1, x2), max(x1, x2) + 1):
                for y in range(min(y1, y2), max(y1, y2) + 1):
                    strokes[x, y] = art.LEVEL if y1 == y2 else art.UPRIGHT
        for before, (x, y), after in zip(corners, corners[1:], corners[2:], strict=False):
            arms = before[0] + after[0] - 2 * x, before[1] + after[1] - 2 * y
            if all(arms):  # A user's route may also list the cells of a straight.
                strokes[x, y] = art.CORNERS[1 if arms[0] > 0 else -1, 1 if arms[1] > 0 else -1]
        covered = self._body_at(route[0]) | (self._body_at(route[-1]) if ends_on_tile else set())
        for (x, y), glyph in strokes.items():
            if (x, y) not in covered:
                self.canvas.put(x, y, glyph, ink)

    def ruler(self) -> None:
        """Above the board, the number keys that go to its columns."""
        for number, columns in enumerate(numbered_columns(self.layout.size[0]), 1):
            self.canvas.put(*self.layout.middle((columns[0], -1)), str(number), theme.QUIET)

    def overflow(self) -> None:
        """Arrows on each side beyond which more of the board lies."""
        canvas, (left, top) = self.canvas, self.layout.origin
        right, bottom = self.layout.corner(self.layout.size)
        x, y = canvas.width // 2, canvas.height // 2
        for hidden, place, arrow in (
            (left < 0, (0, y), theme.BACKWARD),
            (right > canvas.width, (canvas.width - 1, y), theme.FORWARD),
            (top < 0, (x, 0), theme.RISING),
            (bottom > canvas.height, (x, canvas.height - 1), theme.FALLING),
        ):
            if hidden:
                canvas.put(*place, arrow, theme.CHOSEN)

    def _flank(self, point: Point, sides: tuple[Glyph, Glyph]) -> None:
        x, y = self.layout.corner(point)[0], self.layout.middle(point)[1]
        columns, _rows = body(self.layout.pitch, self._wide)
        self.canvas.put(x + columns.start - 1, y, sides[0], theme.KEY)
        self.canvas.put(x + columns.stop, y, sides[1], theme.KEY)

    def _body_at(self, point: Point) -> set[Point]:
        left, top = self.layout.corner(point)
        columns, rows = body(self.layout.pitch, self._wide)
        return {(left + x, top + y) for x in columns for y in rows}


def thumbnail(canvas: Canvas, board: TileBoard, dealt: TileBoard, selected: Point | None) -> None:
    """For a canvas without room for a character a tile: a pixel each, or fewer."""
    look, faces = canvas.look, sorted(dealt.faces())
    width = min(board.width, canvas.width)
    height = min(board.height, canvas.height * (2 if look.pixels else 1))
    rows = [
        [(x * board.width // width, y * board.height // height) for x in range(width)]
        for y in range(height)
    ]
    if selected:
        rows[selected[1] * height // board.height][selected[0] * width // board.width] = selected
    left = (canvas.width - width) // 2
    if not look.pixels:
        glyphs = art.glyphs(faces, "letters", narrow=True, ascii_only=look.ascii)
        for y, row in enumerate(rows, (canvas.height - height) // 2):
            for x, point in enumerate(row, left):
                mark = board.cells[board.cell(point)]
                ink = theme.CHOSEN if point == selected else theme.TEXT
                canvas.put(x, y, glyphs.get(mark, mark), ink)
        return
    paints: dict[str, Paint] = {EMPTY: None, WALL: art.STONE}
    paints |= {face: look.blend(hue, theme.BACKGROUND, 0.3) for face, hue in hues(faces).items()}
    paints |= dict.fromkeys(set(board.faces()) - set(paints), theme.MUTED)  # Face down.
    pixels = [
        [theme.FOREGROUND if at == selected else paints[board.cells[board.cell(at)]] for at in row]
        for row in rows
    ]
    canvas.pixels(left, (canvas.height - (height + 1) // 2) // 2, pixels)

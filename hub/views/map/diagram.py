"""Maps without a drawing: a diagram of boxes and wires or, if too large for that, a list."""

from collections.abc import Mapping
from dataclasses import replace

from rich.cells import cell_len, set_cell_size

from hub.core.geometry import Point
from hub.core.i18n import _
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.look import Ink
from hub.views.map import look as looks
from hub.views.map.graph_layout import GraphLayout, is_drawable, lay_out_graph
from hub.views.map.scene import MapScene, Places, scrolled
from hub.views.map.short_names import fitting

_TAG = 3


def diagram(places: Places, width: int, height: int) -> "Diagram | None":
    """With names as full as the room allows. `None` if it would not be legible."""
    if not is_drawable(places.borders):
        return None
    longest = _longest_name(places)
    room = width * ((height + 1) // 3) // round(len(places.names) * 1.7) - _TAG - 4
    box = min(longest, 12, max(4, room)) + _TAG + 1
    layout = lay_out_graph(places.borders, box, width, height)
    return Diagram(layout, box) if layout else None


class Diagram:
    def __init__(self, layout: GraphLayout, box: int) -> None:
        self._layout, self._box = layout, box
        self._origin = (0, 0)

    def positions(self) -> Mapping[int, Point]:
        return dict(enumerate(self._layout.boxes))

    def place_at(self, x: int, y: int) -> int | None:
        x, y = x + self._origin[0], y + self._origin[1]
        for place, (left, top) in enumerate(self._layout.boxes):
            if abs(y - top) <= 1 and left <= x < left + self._box:
                return place
        return None

    def paint(self, canvas: Canvas, scene: MapScene) -> None:
        scene = replace(scene, paper=looks.BLANK_BOX)
        (x, y), (width, height) = self._layout.boxes[scene.focus], self._layout.size
        left, top = self._origin = (
            scrolled(self._origin[0], x + self._box // 2, canvas.width, width),
            scrolled(self._origin[1], y, canvas.height, height),
        )
        inks = {pair: _wire_ink(scene, *pair) for pair in self._layout.wires}
        cells = [(inks[pair], *cell) for pair, wire in self._layout.wires.items() for cell in wire]
        # Where wires cross, the upright one goes on top: a gap of one column is easier to bridge.
        for ink, (x, y), sides in sorted(cells, key=lambda cell: (cell[0].bold, "U" in cell[2])):
            glyphs = looks.HEAVY_WIRES if ink.bold else looks.WIRES
            canvas.put(x - left, y - top, glyphs[sides], ink)
        for place, (x, y) in enumerate(self._layout.boxes):
            _box(canvas, scene, place, x - left, y - top, self._box)


class RegionList:
    """The places in columns, a screenful at a time."""

    def __init__(self, places: Places, width: int, height: int) -> None:
        self._count = len(places.names)
        self._box = min(_longest_name(places), 22) + _TAG + 1
        self._pitch = self._box + 1
        self._columns = max(1, min((width + 1) // self._pitch, self._count))
        self._rows = -(-self._count // self._columns)
        self._spacing = 2 if 2 * self._rows <= height else 1
        self._left = max(0, width + 1 - self._columns * self._pitch) // 2
        self._top = 0

    def positions(self) -> Mapping[int, Point]:
        return {place: self._position(place) for place in range(self._count)}

    def place_at(self, x: int, y: int) -> int | None:
        column, row = (x - self._left) // self._pitch, (y + self._top) // self._spacing
        place = row * self._columns + column
        return place if 0 <= column < self._columns and 0 <= place < self._count else None

    def paint(self, canvas: Canvas, scene: MapScene) -> None:
        scene = replace(scene, paper=looks.BLANK_BOX)
        height = self._rows * self._spacing
        room = max(1, canvas.height - (height > canvas.height))
        self._top = scrolled(self._top, self._position(scene.focus)[1], room, height)
        first = max(0, self._top) * self._columns
        end = min(self._count, first + room * self._columns)
        for place in range(first, end):
            x, y = self._position(place)
            _box(canvas, scene, place, x, y - self._top, self._box)
        if height > canvas.height:
            text = _("{first:,} to {last:,} of {count:,}")
            canvas.center(
                room, text.format(first=first + 1, last=end, count=self._count), theme.QUIET
            )

    def _position(self, place: int) -> Point:
        row, column = divmod(place, self._columns)
        return self._left + column * self._pitch, row * self._spacing


def _wire_ink(scene: MapScene, one: int, other: int) -> Ink:
    regions = scene.places.region(one), scene.places.region(other)
    if scene.clash(*regions):
        return Ink(theme.BAD, bold=True)
    if all(region in scene.lit for region in regions):
        return Ink(theme.INFO, bold=True)
    if scene.cursor in (one, other) and not scene.lit:
        return Ink(theme.ACCENT, bold=True)
    return Ink(looks.WIRE)


def _box(canvas: Canvas, scene: MapScene, place: int, x: int, y: int, width: int) -> None:
    fill, special = scene.fill_ink(scene.places.region(place)), scene.name_ink(place)
    name = fitting(scene.forms[place], width - _TAG - 1)
    lead = looks.POINTER if place == scene.cursor else " "
    tag, ink = scene.tag(place)
    name_ink = special or fill._replace(bold=False, underline=canvas.look.mono)
    x = canvas.spans(x, y, [(lead, name_ink), (set_cell_size(name, width - _TAG - 1), name_ink)])
    canvas.put(x, y, tag.center(_TAG)[:4], ink._replace(underline=canvas.look.mono))


def _longest_name(places: Places) -> int:
    return max(cell_len(places.atlas.land.shown(name)) for name in places.names)

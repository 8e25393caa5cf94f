"""The board of the Explain view. A game's own is `BOARD` in `hub.views.NAME.explain`."""

from collections.abc import Iterable, MutableMapping
from importlib import import_module
from importlib.util import find_spec

from hub.core.explanation import Explanation
from hub.core.geometry import STEPS, Point
from hub.core.i18n import _
from hub.core.remarks import Where
from hub.views import theme
from hub.views.canvas import Canvas, Span
from hub.views.explain import look as looks
from hub.views.painters import painter_for


class ExplainBoard:
    """Shows only the game, as its painter does. Subclasses add what the solver knows."""

    zooms = False

    def __init__(self, explanation: Explanation, memory: MutableMapping[str, str]) -> None:
        self.explanation = explanation
        self.painter = painter_for(explanation.match, memory)
        self.zoom = 0
        """How often the zoom key has been pressed."""

    @property
    def size(self) -> Point:
        """The board's width and height, in cells."""
        return 0, 0

    @property
    def least_room(self) -> Point:
        """The columns and rows in which it can still be followed, beside other boards."""
        return 0, 0

    def draw(self, canvas: Canvas, pointer: Where | None) -> None:
        self.painter.paint(canvas)

    def place_at(self, x: int, y: int) -> Where | None:
        """What the last picture had at this column and row."""
        return None

    def first_place(self) -> Where | None:
        """Where the pointer starts if the step is about no place."""
        return (self.size[0] // 2, self.size[1] // 2) if all(self.size) else None

    def beside(self, place: Where, direction: str) -> Where:
        """Where an arrow key takes the pointer."""
        assert isinstance(place, tuple)
        point = place[0] + STEPS[direction][0], place[1] + STEPS[direction][1]
        return point if self.contains(point) else place

    def contains(self, place: Where) -> bool:
        return (
            isinstance(place, tuple)
            and 0 <= place[0] < self.size[0]
            and 0 <= place[1] < self.size[1]
        )

    def about(self, place: Where) -> str:
        """What the game itself has at a place, such as a wall."""
        return ""

    def legend(self) -> Iterable[list[Span]]:
        for role in filter(None, self.explanation.roles):
            yield legend_chip(looks.ROLES.get(role, looks.OTHER), _(role))


def legend_chip(style: looks.RoleStyle, text: str) -> list[Span]:
    return [(" ", style.ink), (style.sign, style.ink), (" ", style.ink), (f" {text}", theme.QUIET)]


def board_for(explanation: Explanation, memory: MutableMapping[str, str]) -> ExplainBoard:
    module = f"hub.views.{explanation.match.game.name}.explain"
    kind: type[ExplainBoard] = import_module(module).BOARD if find_spec(module) else ExplainBoard
    return kind(explanation, memory)

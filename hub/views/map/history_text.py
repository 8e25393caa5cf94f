"""History's changes in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from hub.core.i18n import _, closed_up, ngettext
from hub.games.map.atlas import Land
from hub.games.map.changes import Event
from hub.games.map.rules import MapState
from hub.views import theme
from hub.views.canvas import Canvas
from hub.views.map.short_names import brief
from hub.views.panel import Heading
from hub.views.text import wrap


@dataclass(frozen=True)
class Chronicle:
    """The latest changes, numbered and newest first: as many as the panel has rows for."""

    state: MapState

    def draw(self, canvas: Canvas, y: int) -> int:
        y = Heading(_("Chronicle")).draw(canvas, y)
        indent = len(str(self.state.events)) + 1
        for age, text in enumerate(self._texts(canvas.look.ascii)):
            lines = wrap(text, canvas.width - indent)
            if age and y + len(lines) > canvas.height:
                break
            canvas.put(0, y, str(self.state.events - age).rjust(indent - 1), theme.QUIET)
            for line in lines:
                canvas.put(indent, y, line, theme.TEXT if age else theme.NOTICE)
                y += 1
        return y

    def _texts(self, plain: bool) -> Iterator[str]:
        for age, event in enumerate(self.state.chronicle):
            text = event_text(event, self.state.atlas.land, plain)
            if (count := event.recolored) and not age:
                cost = ngettext(
                    "{count} state changed color.", "{count} states changed color.", count
                )
                text += f" {cost.format(count=count)}"
            yield closed_up(text)


def event_text(event: Event, land: Land, plain: bool) -> str:
    if event.verb == "annex":
        text = _("{taker} annexes {loser}.")
    elif event.verb == "cede":
        text = _("{loser} hands {district} to {taker}.")
    elif event.districts == 1:
        text = _("{district} breaks away from {loser}.")
    else:
        text = _("{district} leads {count} districts out of {loser}.")
    names = event.loser, event.taker, event.first_district
    loser, taker, district = (brief(land.shown(name), plain) for name in names)
    return closed_up(
        text.format(loser=loser, taker=taker, district=district, count=event.districts)
    )

"""The map's cursor and clicks, and the switch from coloring to History."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from hub.core.errors import HubError, IllegalMove, suggest
from hub.core.i18n import N_, _
from hub.core.match import Mover
from hub.core.slicing import SlicedWork
from hub.core.solver import Work
from hub.core.state import Move
from hub.core.text import fold
from hub.games.map import history
from hub.games.map.appraise import fewest
from hub.ui.controls.base import Controls
from hub.ui.controls.map.coloring_keys import ColoringKeys
from hub.ui.controls.map.history_keys import HistoryKeys
from hub.ui.dialogs.form import Field, Form
from hub.ui.stepper import time_slice
from hub.views import keys, theme
from hub.views.keys import Action, Key
from hub.views.look import Look
from hub.views.map.history_text import Chronicle
from hub.views.map.painter import MapPainter
from hub.views.map.scene import place_toward
from hub.views.map.short_names import fitting, in_ascii
from hub.views.panel import Chips, Gap, Heading, Item, Note, Paragraph, Stat

if TYPE_CHECKING:
    from hub.ui.play.session import Session

NEXT = Key("map.next", "tab ]", N_("next region"))
PREVIOUS = Key("map.previous", "shift+tab [", N_("previous region"))
FIND = Key("map.find", "/", N_("find a region"))
HISTORY = Key("map.history", "t", N_("History"), helps=True)

_LISTED_NEIGHBORS = 10


class MapControls(Controls[MapPainter]):
    starts_on_key = False

    def __init__(self, session: Session, painter: MapPainter) -> None:
        super().__init__(session, painter)
        state = painter.state
        painter.cursor = next(
            (d for d, at in enumerate(state.atlas.owners) if not state.colors[at]), 0
        )
        painter.shows_cursor = lambda: (
            not (session.over or session.autopilot or self._history.running)
        )
        self.hides_when_paused = state.is_timed
        self._coloring, self._history = ColoringKeys(self), HistoryKeys(self)
        self._measuring = SlicedWork(self._measure())
        self._measuring.advance(time_slice(0.02))

    @property
    def district(self) -> int:
        return self.painter.cursor or 0

    @property
    def region(self) -> int:
        return self.painter.state.atlas.owners[self.district]

    @property
    def period(self) -> float | None:
        if self.painter.state.in_history:
            return self._history.period
        if self.painter.state.is_timed:
            return 1
        return None if self._measuring.done else 0.01

    def beat(self) -> None:
        if self.painter.state.in_history:
            self._history.beat()
        else:
            if self.painter.state.is_timed:
                super().beat()
            self._measuring.advance(time_slice())

    def actions(self) -> Iterator[Action]:
        steering = list(keys.steering(self._steer))
        in_history = self.painter.state.in_history
        yield from () if in_history else steering
        yield from self._mode.actions()
        yield from steering if in_history else ()
        yield Action(NEXT, partial(self._skip, 1), in_footer=False)
        yield Action(PREVIOUS, partial(self._skip, -1), in_footer=False)
        yield Action(FIND, self._find, in_footer=False)

    def extras(self) -> Iterator[Action]:
        if not self.painter.state.in_history:
            yield Action(HISTORY, self._begin_history)

    def click(self, x: int, y: int, button: int) -> None:
        """The first click picks a place, and the next acts on it."""
        place = self.painter.layout.place_at(x, y) if self.painter.layout else None
        if place is None:
            return
        again = place == self._place
        self._go_to(place)
        if button == keys.RIGHT_BUTTON and not self.painter.state.in_history:
            self._coloring.put(0)
        elif again:
            self._mode.press()
        self.session.changed()

    def status(self, look: Look) -> Iterator[Item]:
        if not self._history.running:
            yield from self._cursor_status(look)
        if self.painter.state.chronicle:
            yield Chronicle(self.painter.state)

    def _cursor_status(self, look: Look) -> Iterator[Item]:
        state, region = self.painter.state, self.region
        spelled = in_ascii if look.ascii else str
        yield Heading(spelled(state.atlas.land.shown(self.painter.places.names[self._place])))
        if state.in_history:
            yield Stat(_("State"), spelled(state.atlas.shown(region)))
        yield from self._mode.status(look)
        if not (self.session.note or state.chronicle):
            yield Gap()
            yield from self._neighbors(look)
            if not state.in_history and len(state.atlas.owners) > len(state.colors):
                key = self.session.hub.keymap.shown(HISTORY)
                yield Paragraph(_("{key} opens History.").format(key=key), theme.NOTICE)

    def reset(self) -> None:
        self._coloring.reset()
        self._history.reset()

    def play(self, move: Move) -> None:
        self.reset()
        self.painter.thought = None
        self.session.play(move)

    def attempt(self, search: Work[Move], then: Callable[[Move], object]) -> None:
        """Look for a move of History in the background, and say why if there is none."""

        def answered() -> Work[Callable[[], object]]:
            try:
                return partial(then, (yield from search))
            except IllegalMove as refusal:
                return partial(self.session.say, str(refusal))

        self.session.work(answered(), lambda answer: answer(), _("Coloring"))

    def go_to_region(self, region: int) -> None:
        self._go_to(self.painter.places.of_region(region))

    @property
    def _mode(self) -> ColoringKeys | HistoryKeys:
        return self._history if self.painter.state.in_history else self._coloring

    @property
    def _place(self) -> int:
        return self.painter.places.of_district(self.district)

    def _go_to(self, place: int) -> None:
        state = self.painter.state
        self.painter.cursor = place if state.in_history else state.atlas.owners.index(place)
        if self.painter.hint:
            self._coloring.reset()
            self.session.note = ""

    def _skip(self, by: int) -> None:
        self._go_to((self._place + by) % len(self.painter.places.names))

    def _steer(self, direction: str) -> None:
        layout = self.painter.layout
        if layout and (place := place_toward(layout, self._place, direction)) is not None:
            self._go_to(place)

    def _find(self) -> None:
        async def submit(values: Mapping[str, str]) -> None:
            names, wanted = self.painter.places.names, fold(values["name"])
            short_names = self.painter.state.atlas.land.short_names
            found = [
                (len(form), at)
                for at, name in enumerate(names)
                for form in (name, *short_names.get(name, ()))
                if wanted in fold(form)
            ]
            if not found:
                message = _("There is no region named '{name}'.").format(name=values["name"][:40])
                raise HubError(f"{message} {suggest(wanted, names)}")
            self._go_to(min(found)[1])

        self.session.hub.app.push_screen(
            Form(_("Find a region"), [Field("name", _("Name"))], submit)
        )

    def _neighbors(self, look: Look) -> Iterator[Item]:
        state = self.painter.state
        near = state.atlas.neighbors[self.region]
        if not near:
            yield Note(_("No neighbors."))
            return
        yield Stat(_("Neighbors"), len(near))
        chips, forms = [], self.painter.places.region_forms(look)
        for region in near[:_LISTED_NEIGHBORS]:
            name, color = fitting(forms[region], 15), state.colors[region]
            tag = [self.painter.chip(color, look, str(color))] if color else []
            chips.append([(name, theme.TEXT), *tag])
        if len(near) > len(chips):
            chips.append([(look.glyph(theme.ELLIPSIS), theme.QUIET)])
        yield Chips(chips, gap=2)

    def _begin_history(self) -> None:
        """A game that has been played on is kept, and History starts beside it."""
        match = self.session.match
        fresh = match.restarted()
        self.session.hub.access.helped.note(match)  # History begins with a finished coloring.

        def begin_anew(move: Move) -> None:
            fresh.play(move, by=Mover(self.session.hub.access.player, is_solver=False))
            self.session.hub.games.begin(fresh)

        def begin_here(move: Move) -> None:
            match.timeline.seek(0)
            self.play(move)

        played = not all(map(match.game.is_clock, match.timeline.moves))
        worth_keeping = played and not self.session.hub.games.in_trial
        search = history.at_random(fresh.state, random.Random())
        self.attempt(search, begin_anew if worth_keeping else begin_here)

    def _measure(self) -> Work[None]:
        start = self.session.match.timeline.start
        minimum = yield from fewest(start.atlas, start.limit)
        if minimum.best or minimum.settled:
            self.painter.minimum = minimum


CONTROLS = MapControls

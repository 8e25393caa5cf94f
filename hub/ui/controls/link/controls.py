"""Playing Lianliankan by keyboard and mouse."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hub.core.geometry import Point
from hub.core.i18n import N_, _, scenario_words
from hub.core.state import TICK, Move
from hub.games.link.moves import MISS
from hub.ui.controls.base import Controls
from hub.ui.controls.link.hint_keys import REWIND, SEARCHES, WINNABLE, HintKeys
from hub.views import keys, theme
from hub.views.keys import Action, Key
from hub.views.link.painter import TILES, LinkPainter
from hub.views.link.selection import COLUMN_KEYS, LEAP, Picker, numbered_columns
from hub.views.look import Look
from hub.views.panel import Chips, Gap, Item, Note

if TYPE_CHECKING:
    from hub.ui.play.session import Session

TWIN = Key("link.twin", "tab m", N_("next tile or twin"))
EARLIER_TWIN = Key("link.earlier-twin", "shift+tab M", N_("previous tile or twin"))
UNSELECT = Key("link.unselect", "backspace", N_("unselect"))
LEAPS = {
    "U": Key("link.leap-up", "shift+up W K", N_("leap up")),
    "D": Key("link.leap-down", "shift+down S J", N_("leap down")),
    "L": Key("link.leap-left", "shift+left A H", N_("leap left")),
    "R": Key("link.leap-right", "shift+right D L", N_("leap right")),
}
COLUMNS = [
    Key(f"link.column-{n}", str(n), N_("column"), fixed=True) for n in range(1, COLUMN_KEYS + 1)
]
_TIPS = ((WINNABLE, N_("still winnable?")), (SEARCHES, N_("link searches")), (TILES, TILES.label))
"""Keys that the footer has no room for."""


def picking_actions(picker: Picker, pick: Callable[[], object]) -> Iterator[Action]:
    """The keys that move a cursor over the tiles and pick them."""
    yield Action(keys.SELECT, pick)
    if picker.finds_twins:
        yield Action(TWIN, picker.hop, _("twin"))
    count = len(numbered_columns(picker.board.width))
    for number, key in enumerate(COLUMNS[:count], 1):
        jump = partial(picker.to_columns, number)
        yield Action(key, jump, in_footer=number == 1, shown_as=f"1-{count}")
    yield from keys.steering(picker.step)
    yield Action(TWIN, picker.hop, in_footer=False)
    yield Action(EARLIER_TWIN, partial(picker.hop, backward=True), in_footer=False)
    yield Action(UNSELECT, picker.unselect, in_footer=False)
    for direction, key in LEAPS.items():
        yield Action(key, partial(picker.step, direction, LEAP), in_footer=False)


class LinkControls(Controls[LinkPainter]):
    hides_when_paused = True

    def __init__(self, session: Session, painter: LinkPainter) -> None:
        super().__init__(session, painter)
        self.urgent = painter.state.time_left is not None
        self.starts_on_key = not self.urgent
        self._picture = painter.picture
        self._picker = Picker(painter.state.board)
        painter.active_picker = lambda: None if session.autopilot else self._picker
        self._hint_keys = HintKeys(session, self._picture, self._picker)

    @property
    def period(self) -> float:
        """Seconds count without a clock too: they end combos."""
        return 1

    def beat(self) -> None:
        self._play(TICK)

    def actions(self) -> Iterator[Action]:
        self._picker.follow(self.painter.state.board)
        hub = self.session.hub
        self._picker.finds_twins = (
            hub.settings.twins == "lit"
            and not hub.access.progress.is_locked(self.session.match.origin)
        )
        for action in picking_actions(self._picker, self._pick):
            yield replace(action, run=partial(self._as_player, action.run))
        yield Action(keys.HINT, self._hint_keys.hint)
        yield Action(WINNABLE, self._hint_keys.check_winnable, in_footer=False)
        yield Action(REWIND, self._hint_keys.rewind, in_footer=False)
        yield Action(SEARCHES, self._hint_keys.compare_searches, in_footer=False)

    def click(self, x: int, y: int, button: int) -> None:
        self._picker.follow(self.painter.state.board)
        if button == keys.RIGHT_BUTTON:
            self._picker.unselect()
        elif aim := self._picture.aimed_at(x, y):
            self._as_player(partial(self._pick, *aim))

    def status(self, look: Look) -> Iterator[Item]:
        if not self.session.note and self.session.match.timeline.moves:
            yield Gap()
            yield from self._tips()

    def reset(self) -> None:
        self._picker.unselect()
        self._picture.hint = None

    def _tips(self) -> Iterator[Item]:
        """The clock's ticks would take the description away before anyone had read it."""
        if not self.painter.state.steps:
            yield Note(scenario_words(self.session.match.scenario.description))
            return
        for key, label in _TIPS:
            shown = self.session.hub.keymap.shown(key)
            yield Chips([[(f"{shown} ", theme.KEY), (_(label), theme.QUIET)]])

    def _as_player(self, act: Callable[[], object]) -> None:
        if self.painter.thought:
            self.painter.thought, self.session.note = None, ""
        if self._picker.finds_twins:
            self.session.match.assist()
        self.session.start()
        act()

    def _pick(self, point: Point | None = None, also: Point | None = None) -> None:
        picker, first = self._picker, self._picker.selected
        self._picture.hurry()
        move = picker.pick(point, also)
        if move:
            self._play(move)
        if move == MISS and first:
            self._picture.flash_miss(first, picker.cursor)
            twins = picker.board.face(first) == picker.board.face(picker.cursor)
            self.session.say(_("No link joins those.") if twins else _("Those are not twins."))

    def _play(self, move: Move) -> None:
        board, reshuffles = self.painter.state.board, self.painter.state.reshuffles
        self.session.play(move)
        if self.painter.state.board is not board:
            self._picture.hint = None
        if self.painter.state.reshuffles > reshuffles:
            self.session.say(_("No pair could clear, so the tiles were reshuffled."))


CONTROLS = LinkControls

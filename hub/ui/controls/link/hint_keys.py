"""Lianliankan's hint, winnability and rewind keys. Each marks the game as assisted."""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from hub.core.chance import stream
from hub.core.geometry import Point
from hub.core.i18n import N_, _, ngettext
from hub.core.solver import Work
from hub.games.link.board import Pair, TileBoard, cost
from hub.games.link.rules import LinkState
from hub.games.link.solvers import hints, link_searches
from hub.games.link.solvers.search import SearchResult
from hub.views.keys import Key
from hub.views.link.animation import AnimatedBoard
from hub.views.link.selection import Picker

if TYPE_CHECKING:
    from hub.ui.play.session import Session

T = TypeVar("T")

WINNABLE = Key("link.winnable", "f", N_("can this still be won?"), helps=True)
REWIND = Key("link.rewind", "b", N_("back to a winnable board"), helps=True)
SEARCHES = Key("link.searches", "g", N_("compare link searches"), helps=True)


class HintKeys:
    def __init__(self, session: Session, picture: AnimatedBoard, picker: Picker) -> None:
        self._session, self._picture, self._picker = session, picture, picker

    def hint(self) -> None:
        self._ask(hints.hint(self._board, self._chance), self._show_hint, _("Thinking"))

    def check_winnable(self) -> None:
        self._ask(hints.verdict(self._board, self._chance), self._show_verdict, _("Thinking"))

    def rewind(self) -> None:
        self._ask(self._pairs_back(), self._go_back, _("Looking back"))

    def compare_searches(self) -> None:
        if ends := self._ends():
            solvers = link_searches.solvers_for(*ends)
            self._session.match.assist()
            self._session.hub.open.explain(self._session.match, *solvers, together=True)

    @property
    def _board(self) -> TileBoard:
        state: LinkState = self._session.match.state
        return state.board

    @property
    def _chance(self) -> random.Random:
        match = self._session.match
        return stream(match.seed, "advice", match.state.steps)

    def _ask(self, work: Work[T], show: Callable[[T], str], label: str) -> None:
        def answered(result: T) -> None:
            self._session.say(show(result))
            self._session.start()

        self._session.match.assist()
        self._session.work(work, answered, label)

    def _show_hint(self, hint: tuple[Pair | None, bool | None]) -> str:
        pair, winnable = hint
        if pair is None:
            return _("No pair can clear. A reshuffle is coming.")
        self._picture.hint = self._board.route(*pair)
        self._picker.cursor = self._board.point(pair[0])
        if winnable is None:
            return _("This pair clears. No sure win was found.")
        if winnable:
            return _("This pair keeps the board winnable.")
        return _("This pair clears, but no order wins without a reshuffle.")

    def _show_verdict(self, result: SearchResult) -> str:
        if result.winnable:
            return _("Yes, this can still be won.")
        if result.winnable is None:
            message = _("Undecided: no win was found. Press {key} to go back to a sure one.")
        else:
            message = _("Not without a reshuffle. Press {key} to go back to where it could.")
        return message.format(key=self._session.hub.keymap.shown(REWIND))

    def _pairs_back(self) -> Work[int | None]:
        timeline = self._session.match.timeline
        state: LinkState = timeline.start.copy()
        boards = []
        for move in timeline.moves[: timeline.position]:
            before, steps = state.board, state.steps
            state.apply(move)
            if state.steps > steps:
                boards.append(before)
            yield None
        return (yield from hints.last_winnable([*boards, state.board], self._chance))

    def _go_back(self, pairs: int | None) -> str:
        if pairs is None:
            return _("No earlier board is known to be winnable.")
        if not pairs:
            return _("This can still be won, so there is no need to go back.")
        if not all(self._session.undo() for _pair in range(pairs)):
            return _("The clock allows going back no further.")
        message = ngettext(
            "Went back {count} pair. This can be won.",
            "Went back {count} pairs. This can be won.",
            pairs,
        )
        return message.format(count=pairs)

    def _ends(self) -> tuple[Point, Point] | None:
        """The selected tile and the one under the cursor; failing that, the most winding link."""
        picker, board = self._picker, self._board
        if picker.selected:
            if picker.cursor == picker.selected or not board.face(picker.cursor):
                picker.to_twin()
            return picker.selected, picker.cursor
        links = filter(None, (board.route(*pair) for pair in islice(board.pairs(), 200)))
        link = max(links, key=cost, default=None)
        return (link[0], link[-1]) if link else None

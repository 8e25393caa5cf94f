"""Who is on: a list from which to watch, challenge and answer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from hub.core.i18n import N_, _, ngettext, scenario_words
from hub.core.text import plain
from hub.guest.messages import Challenge, Message, Person, Roster
from hub.guest.screens.base import ServerScreen
from hub.guest.screens.watch import WatchScreen
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.ui.widgets.plain_text import Menu
from hub.views import bars, keys, result_text, theme
from hub.views.canvas import Canvas
from hub.views.keys import Action, Key
from hub.views.panel import Note
from hub.views.text import pad

if TYPE_CHECKING:
    from hub.guest.presence_client import PresenceClient

CHALLENGE = Key("players.challenge", "c", N_("challenge"))
DECLINE = Key("players.decline", "x", N_("decline"))
PRIVACY = Key("players.privacy", "o", N_("forbid watching"))
NAME_WIDTH, WIDEST_MIDDLE, REMARK_WIDTH = 22, 44, 14


class PeopleScreen(ServerScreen):
    DEFAULT_CSS = """
    PeopleScreen #heading, PeopleScreen #advice { height: 2; margin: 0 2; }
    PeopleScreen #advice { height: 3; }
    PeopleScreen Menu { height: 1fr; max-height: 100%; margin: 0 1; }
    """

    def __init__(self, visit: PresenceClient) -> None:
        super().__init__(visit)
        self._menu = Menu()
        self._people: list[Person] = []

    @property
    def _current(self) -> Person | None:
        index = self._menu.highlighted
        return self._people[index] if index is not None and index < len(self._people) else None

    @property
    def _challenged(self) -> str | None:
        me = self.visit.person(self.visit.me.key)
        return me.challenges if me else None

    def content(self) -> ComposeResult:
        yield CanvasWidget(self._draw_heading, id="heading")
        yield self._menu
        yield CanvasWidget(self._draw_advice, id="advice")

    def draw_title(self, canvas: Canvas) -> None:
        count = len(self._people)
        aside = ngettext("{count} player on", "{count} players on", count).format(count=count)
        bars.draw_title(canvas, _("Players"), self.visit.me.name, aside)

    def help_text(self) -> str:
        return _(
            "Everyone who is on this server. Watch a game live, or challenge a player to a "
            "Lianliankan duel. A challenge stands while you stay on this screen. The digits "
            "after a name come from that player's key."
        )

    def actions(self) -> Iterator[Action]:
        person, visit = self._current, self.visit
        if person and person.key != visit.me.key:
            yield from self._actions_on(person)
        label = "" if visit.watchable else _("allow watching")
        yield Action(PRIVACY, partial(visit.allow_watching, not visit.watchable), label)
        for challenger in visit.challengers[:1]:
            accept, is_chosen = partial(visit.answer, challenger, True), challenger == person
            yield Action(keys.OFFER, accept, _("accept the duel"), in_footer=not is_chosen)
        yield from self._menu.steering(in_footer=False)
        yield Action(keys.BACK, self.leave)

    def hold(self) -> None:
        """A duel must not begin under a player who has gone on to something else."""
        self.visit.send(Challenge(key=None))

    async def hear(self, message: Message) -> None:
        if isinstance(message, Roster):
            self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def _actions_on(self, person: Person) -> Iterator[Action]:
        visit = self.visit
        if person in visit.challengers:
            yield Action(keys.CONFIRM, partial(visit.answer, person, True), _("accept"))
            yield Action(DECLINE, partial(visit.answer, person, False))
            return
        if self._can_watch(person):
            yield Action(keys.CONFIRM, partial(self._watch, person), _("watch"))
        if person.key == self._challenged:
            yield Action(CHALLENGE, self.hold, _("withdraw"))
        elif person.table is None:
            yield Action(CHALLENGE, partial(visit.send, Challenge(key=person.key)))

    def _can_watch(self, person: Person) -> bool:
        if person.table is not None:
            return self.visit.may_watch(person.table)
        return person.doing.watchable and bool(person.doing.game)

    def _watch(self, person: Person) -> None:
        if person.key == self.visit.me.key or not self._can_watch(person):
            return
        if person.table is None:
            self.app.push_screen(WatchScreen(self.visit, person))
        else:
            self.visit.go_to(person.table, watching=True)

    def _arrange(self) -> None:
        me, before = self.visit.me.key, self._current
        self._people = sorted(self.visit.people, key=lambda person: person.key == me)
        order = [person.key for person in self._people]
        follows = before and before.key in order and (before.key != me or self._menu.highlighted)
        index = order.index(before.key) if before and follows else 0
        self._menu.show(list(map(self._line, self._people)), index)
        self.changed()

    def _line(self, person: Person) -> Content:
        widths = NAME_WIDTH, self._middle_width, REMARK_WIDTH
        cells = zip((person.name, self._doing(person), self._remark(person)), widths, strict=True)
        ellipsis = self.hub.look.glyph(theme.ELLIPSIS)
        line = " ".join(pad(plain(text), width, ellipsis) for text, width in cells)
        return Content(line.rstrip())

    @property
    def _middle_width(self) -> int:
        return min(WIDEST_MIDDLE, self.app.size.width - NAME_WIDTH - REMARK_WIDTH - 9)

    def _doing(self, person: Person) -> str:
        if person.table is not None:
            return _("In a duel")
        if not person.doing.game:
            return _("Looking around")
        game, title = result_text.game_title(person.doing.game), person.doing.title
        return f"{game}: {scenario_words(title)}" if title else game

    def _remark(self, person: Person) -> str:
        if person.key == self.visit.me.key:
            return _("you")
        if person in self.visit.challengers:
            return _("challenges you")
        if person.key == self._challenged:
            return _("challenged")
        if not person.doing.watchable:
            return _("private")
        return _("{count} watching").format(count=person.audience) if person.audience else ""

    def _draw_heading(self, canvas: Canvas) -> None:
        canvas.put(0, 1, _("Player"), theme.QUIET)
        canvas.put(NAME_WIDTH + 1, 1, _("Playing"), theme.QUIET)

    def _draw_advice(self, canvas: Canvas) -> None:
        canvas.put(0, 0, canvas.look.glyph(theme.LINE) * canvas.width, theme.RULE)
        if rival := self.visit.person(self._challenged or ""):
            text = _("Waiting for {name} to answer…").format(name=rival.name)
            Note(text, theme.NOTICE).draw(canvas, 1)
        elif self.visit.watchable:
            Note(_("Others can watch your games.")).draw(canvas, 1)
        else:
            Note(_("Nobody can watch your games.")).draw(canvas, 1)

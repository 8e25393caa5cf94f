"""The leaderboard of each shipped scenario, with a replay behind every line."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hub.core.i18n import _, locale_language, scenario_words
from hub.core.text import Source, plain
from hub.games import TITLES
from hub.guest.library import shipped_scenario, shipped_scenarios
from hub.guest.messages import AskLeaders, AskReplay, Leader, Leaders, Message, Ranked, Replay
from hub.guest.screens.base import ServerScreen
from hub.storage.saves.reading import read_save
from hub.storage.saves.writing import edition_of
from hub.storage.scenarios import Loaded
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.ui.widgets.plain_text import Menu
from hub.views import bars, keys, result_text, theme
from hub.views.canvas import Canvas
from hub.views.keys import Action
from hub.views.panel import Note
from hub.views.text import pad

if TYPE_CHECKING:
    from hub.guest.presence_client import PresenceClient

NAME_WIDTH = 21


class LeadersScreen(ServerScreen):
    DEFAULT_CSS = """
    LeadersScreen Horizontal { margin-top: 1; }
    LeadersScreen Menu { width: 26; height: 100%; max-height: 100%; margin: 0 1; }
    LeadersScreen.-wide Menu { width: 36; }
    LeadersScreen #places { width: 1fr; max-width: 76; height: 100%; margin: 0 1; }
    """

    def __init__(self, server: PresenceClient, origin: str) -> None:
        """Opens at the scenario of that name, if one is shipped."""
        super().__init__(server)
        self._scenario = shipped_scenario(origin) or next(iter(shipped_scenarios().values()))
        self._boards: dict[str, list[Leader]] | None = None
        self._menu = Menu()
        self._place: int | None = None
        """Under the cursor, once it has moved from the scenarios to the board."""

    @property
    def _scenarios(self) -> list[Loaded]:
        return _scenarios_of(self._scenario.game.name)

    @property
    def _board(self) -> list[Leader]:
        return (self._boards or {}).get(self._scenario.origin, [])

    def content(self) -> ComposeResult:
        with Horizontal():
            yield self._menu
            yield CanvasWidget(self._draw_places, id="places")

    def draw_title(self, canvas: Canvas) -> None:
        glyph, game = canvas.look.glyph, result_text.game_title(self._scenario.game.name)
        turning = f"{glyph(theme.BACKWARD)} {game} {glyph(theme.FORWARD)}"
        bars.draw_title(canvas, _("Leaderboards"), turning, self.server.me.name)

    def help_text(self) -> str:
        return _(
            "Each player's best game of each scenario. The server has played every one again, "
            "and you can watch it. Games with a solver, a hint or an undo in them do not rank, "
            "nor do games taken over from a replay."
        )

    def actions(self) -> Iterator[Action]:
        if self._place is None:
            if self._board:
                yield Action(keys.CONFIRM, partial(self._select, 0), _("pick a replay"))
            yield from self._menu.steering()
        else:
            yield Action(keys.CONFIRM, partial(self._watch, self._place), _("watch"))
            yield Action(keys.UP, partial(self._select, self._place - 1), _("move"))
            yield Action(keys.DOWN, partial(self._select, self._place + 1), _("move"), False)
            yield Action(keys.BACK, partial(self._select, None))
        yield Action(keys.LEFT, partial(self._switch_game, -1), _("previous game"), False)
        yield Action(keys.RIGHT, partial(self._switch_game, 1), _("next game"), False)
        yield Action(keys.BACK, self.leave)

    def on_mount(self) -> None:
        self._list_scenarios()

    def on_screen_resume(self) -> None:
        self.server.send(AskLeaders())

    async def receive(self, message: Message) -> None:
        if isinstance(message, Leaders):
            self._boards = _boards(message.leaders)
            self._select(self._place)
            self._list_scenarios()
        elif isinstance(message, Ranked):
            self.server.send(AskLeaders())
        elif isinstance(message, Replay) and self.is_active:
            self.hub.busy(partial(self._replay, message.save))

    def touched(self) -> None:
        chosen = self._scenarios[self._menu.highlighted or 0]
        if chosen is not self._scenario:
            self._scenario, self._place = chosen, None
            self.changed()

    def on_option_list_option_highlighted(self) -> None:
        self.touched()

    def _list_scenarios(self) -> None:
        scenarios = self._scenarios
        self._menu.show(list(map(self._line, scenarios)), scenarios.index(self._scenario))
        self.changed()

    def _line(self, scenario: Loaded) -> Content:
        board = (self._boards or {}).get(scenario.origin, [])
        leads = board and board[0].key == self.server.me.key
        mark = self.hub.look.glyph(theme.PIN if leads else theme.MARKED if board else " ")
        return Content(f"{mark} {plain(scenario_words(scenario.title))}")

    def _switch_game(self, by: int) -> None:
        games = list(TITLES)
        game = games[(games.index(self._scenario.game.name) + by) % len(games)]
        self._scenario, self._place = _scenarios_of(game)[0], None
        self._list_scenarios()

    def _select(self, place: int | None) -> None:
        self._place = place % len(self._board) if place is not None and self._board else None

    def _watch(self, place: int) -> None:
        self._select(place)
        for leader in self._board[place : place + 1]:
            self.server.send(AskReplay(origin=leader.origin, key=leader.key))

    async def _replay(self, save: str) -> None:
        if not save:
            self.hub.warn(_("That game is no longer on the leaderboard."))
            self.server.send(AskLeaders())
            return
        source = Source(self._scenario.title, save.encode())
        match, _summary = await self.hub.in_thread(partial(read_save, source))
        self.hub.open.replay(match, match.title)

    def _draw_places(self, canvas: Canvas) -> None:
        title = scenario_words(self._scenario.title)
        canvas.put(0, 0, canvas.clip(title, canvas.width), theme.KEY)
        canvas.put(0, 1, canvas.look.glyph(theme.LINE) * canvas.width, theme.RULE)
        if self._boards is not None and not self._board:
            Note(_("Nobody has set a record here yet. Be the first!")).draw(canvas, 2)
        language = "en" if canvas.look.ascii else self.hub.settings.language
        language = locale_language() if language == "auto" else language
        for place, leader in enumerate(self._board):
            mine = theme.NOTICE._replace(bold=True) if leader.key == self.server.me.key else None
            ink = theme.CHOSEN if place == self._place else mine or theme.TEXT
            canvas.put(0, 2 + place, _row(canvas, place, leader, language), ink)
            canvas.on_click(0, 2 + place, canvas.width, 1, partial(self._watch, place))


def _scenarios_of(game: str) -> list[Loaded]:
    return [one for one in shipped_scenarios().values() if one.game.name == game]


def _boards(leaders: list[Leader]) -> dict[str, list[Leader]]:
    """Games of a scenario's earlier edition are left out."""
    boards: dict[str, list[Leader]] = {}
    for name, loaded in shipped_scenarios().items():
        if entries := [leader for leader in leaders if leader.origin == name]:
            edition = edition_of(loaded.scenario)
            boards[name] = [leader for leader in entries if leader.edition == edition]
    return boards


def _row(canvas: Canvas, place: int, leader: Leader, language: str) -> str:
    ellipsis = canvas.look.glyph(theme.ELLIPSIS)
    date = f" {leader.date.astimezone():%Y-%m-%d}" if canvas.width >= 64 else ""
    name_width = min(NAME_WIDTH, canvas.width // 2 - 3)
    result = leader.headlines.get(language) or leader.headlines["en"]
    room = canvas.width - name_width - len(date) - 4
    name = pad(leader.name, name_width, ellipsis)
    return f"{place + 1:>2} {name} {pad(result, room, ellipsis)}{date}"

"""The app: what all screens share, and the ways from one to another.

Screens are imported when they are first opened, so that the first frame waits for none of them.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import RenderableType
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from hub.core.errors import BadInput, HubError, Problem
from hub.core.i18n import locale_language, set_language
from hub.core.text import plain
from hub.storage.settings import Settings
from hub.ui.access import Access
from hub.ui.home.screen import HomeScreen
from hub.ui.remembered import Memory
from hub.ui.terminal.filters import AsciiOnly, Colorless
from hub.ui.terminal.spans import narrowed
from hub.ui.terminal.terminal_look import choose_look, textual_theme
from hub.views import keys
from hub.views.keys import Action, Keymap

if TYPE_CHECKING:
    from hub.core.match import AnyMatch
    from hub.storage.sources import Entry
    from hub.ui.play.open_games import OpenGames

T = TypeVar("T")
Opening = Callable[["HubApp"], object]
SETTLED = 0.3


class HubApp(App[None], inherit_bindings=False):
    TITLE = "gamehub"
    CSS_PATH = "hub.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", priority=True), Binding("ctrl+c", "quit")]
    HOME_DEPTH = 1
    """How many screens are on the stack when Home is on top."""

    def __init__(
        self, access: Access | None = None, opening: Opening | None = None, ascii_only: bool = False
    ) -> None:
        super().__init__()
        self.animation_level = "none"
        self.access = access or Access()
        self.before_exit: list[Callable[[], object]] = []
        """Each saves something, at once. They run on quitting and on a hang-up alike."""
        self.farewell = ""
        """Printed after the terminal is restored."""
        self.opening = opening
        self.backed_up: Callable[[], bool] = lambda: False
        self._ascii_only = ascii_only
        self._reported: set[str] = set()
        self._settings_problems: list[Problem] = []
        self._adopt(self.access.settings(self._settings_problems))
        self.memory = Memory(self.settings.remembered, lambda: self.call_later(self._remember))

    @cached_property
    def games(self) -> OpenGames:
        from hub.ui.play.open_games import OpenGames

        return OpenGames(self)

    def get_default_screen(self) -> Screen[None]:
        return HomeScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._look_filters]

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, narrowed(renderable))

    def on_load(self) -> None:
        # From Python 3.12, Textual has tasks start before `create_task` returns, though not under
        # Pilot. One order everywhere means that what is tested is what runs.
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        self.access.attach(self)
        if self.opening:
            self.opening(self)
        self.set_timer(SETTLED, self._settle_in)

    def _settle_in(self) -> None:
        """What the first frame need not wait for."""
        from hub.ui.live_reload import watch_scenarios

        self._report_settings()
        watch_scenarios(self)

    # The ways to other screens.

    def replay(self, match: AnyMatch, label: str) -> None:
        from hub.ui.replay.screen import ReplayScreen

        self.push_screen(ReplayScreen(match, label))

    def action_browse(self) -> None:
        from hub.ui.replay.browser import Browser

        self.push_screen(Browser())

    def edit(self, subject: AnyMatch | Entry | str) -> None:
        """Edit a match's scenario, a scenario of the library, or a new one for the named game."""
        from hub.ui.editor import open_editor

        open_editor(self, subject)

    def editing_outside(self, subject: AnyMatch | Entry) -> list[Action]:
        """The key for the player's own editor, if they may run one."""

        def edit() -> None:
            from hub.ui.editor import open_externally

            open_externally(self, subject)

        return [Action(keys.EDIT_OUTSIDE, edit, in_footer=False)] if self._has_editor else []

    @cached_property
    def _has_editor(self) -> bool:
        return self.access.external_editor() is not None

    def race(self, match: AnyMatch) -> None:
        from hub.ui.race import open_race

        open_race(self, match)

    # Leaving.

    def save_all(self) -> None:
        for save in list(self.before_exit):
            try:
                save()
            except HubError as error:
                self.farewell = plain(str(error))

    def quit(self) -> None:
        self.call_later(self.action_quit)

    async def action_quit(self) -> None:
        self.save_all()
        self.exit()

    # Slow work, and what goes wrong in it.

    def busy(self, work: Awaitable[object]) -> None:
        """Do something that the player waits for. It replaces whatever they asked for before."""
        self.run_worker(self.attempt(work), group="busy", exclusive=True)

    async def attempt(self, work: Awaitable[object]) -> bool:
        """Bad input becomes a warning, and False."""
        try:
            await work
        except HubError as error:
            self.warn(error)
            return False
        return True

    def in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Like `asyncio.to_thread`, but quitting does not wait for it."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return asyncio.wrap_future(future)

    def warn(self, trouble: HubError | str) -> None:
        lines = plain(str(trouble), lines=True).split("\n")
        self.notify("\n".join(lines[:3]), severity="warning", timeout=8, markup=False)

    def report_once(self, faults: Iterable[BadInput]) -> None:
        news = [str(fault) for fault in faults if str(fault) not in self._reported]
        self._reported.update(news)
        if news:
            self.warn("\n".join(news))

    def output_is_backed_up(self) -> bool:
        """Whether the terminal is still taking earlier frames. Screens then skip theirs."""
        return self.backed_up()

    # Settings.

    def change_settings(self, **changes: Any) -> None:
        before, after = self.settings, replace(self.settings, **changes)
        self._adopt(after)
        try:
            self.access.change_settings(before, after)
        except HubError as error:
            self.warn(error)

    def reread_settings(self) -> None:
        self._settings_problems = []
        self._adopt(self.access.settings(self._settings_problems))
        self._report_settings()

    def _report_settings(self) -> None:
        problems = self._settings_problems
        if self.settings.keys:
            from hub.ui.settings.rebinding import faults

            file = self.access.home.settings.name
            problems += [Problem(why, file=file) for why in faults(self.settings.keys, self.keymap)]
        if problems:
            self.warn(BadInput(*problems))

    def _remember(self) -> None:
        if self.settings.remembered != self.memory:
            self.change_settings(remembered=dict(self.memory))

    def _adopt(self, settings: Settings) -> None:
        self.settings = settings
        self.look = choose_look(settings, self.console.color_system, self._ascii_only)
        self.keymap = Keymap(settings.keys, self.look)
        language = locale_language() if settings.language == "auto" else settings.language
        set_language("en" if self.look.ascii else language)
        wanted = (self.look.ascii, AsciiOnly()), (self.look.mono, Colorless())
        self._look_filters = [one for needed, one in wanted if needed]
        self.register_theme(dress := textual_theme(self.look))
        self.theme = dress.name

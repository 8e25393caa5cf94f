"""Coming back to the game that was on screen when the connection dropped."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hub.core.i18n import _, scenario_words
from hub.core.match import AnyMatch
from hub.core.seats import SeatedGame
from hub.core.state import Status
from hub.storage.paths import Home
from hub.ui.context import ScreenContext
from hub.ui.dialogs.choice import Choice, ChoiceDialog
from hub.ui.play.screen import game_screen


class ReconnectNote:
    """A file that names the game on screen. Quitting removes it, and nothing else can."""

    def __init__(self, home: Home) -> None:
        self._path = home.data / ".playing"
        self._marked = ""
        self._on_return: Callable[[], object] | None = None

    def mark(self, match: AnyMatch | None) -> None:
        resumable = match and not isinstance(match.game, SeatedGame)
        name = _name(match.seed, match.origin) if match and resumable else ""
        if name != self._marked:
            self._marked = name
            with suppress(OSError):
                if name:
                    self._path.write_text(name, encoding="utf-8")
                else:
                    self._path.unlink()
        if self._on_return:
            on_return, self._on_return = self._on_return, None
            on_return()

    def go_back(self, hub: ScreenContext) -> None:
        with suppress(OSError, ValueError):
            name = self._path.read_text(encoding="utf-8")
            self._path.unlink()  # A game that brings the hub down must not do so at every login.
            hub.busy(partial(self._find, hub, name))

    async def _find(self, hub: ScreenContext, name: str) -> None:
        saves = await hub.in_thread(hub.access.save_folder.saves)
        named = (one for one in saves if _name(one.summary.seed, one.summary.origin) == name)
        if (save := next(named, None)) is None or len(hub.app.screen_stack) > 1:
            return
        if save.ended_unseen:
            rewind = Choice(
                _("Resume from my last key"),
                partial(hub.games.resume, save),
                _("The game will count as assisted."),
            )
            title = scenario_words(save.summary.label)
            question = _("{title} ended with no key pressed.").format(title=title)
            choices = [rewind, Choice(_("Leave it"), lambda: None)]
            hub.app.push_screen(ChoiceDialog(_("Welcome back"), choices, question=question))
        elif save.summary.status is Status.PLAYING:
            self._on_return = partial(hub.app.call_later, _pause, hub)
            hub.app.call_later(hub.games.resume, save)


def _name(seed: int, origin: str) -> str:
    return f"{seed} {origin}"


def _pause(hub: ScreenContext) -> None:
    if screen := game_screen(hub):
        screen.session.pause()
        screen.changed()

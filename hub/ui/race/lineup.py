"""Choosing who runs in a race."""

from collections.abc import Callable, Iterable, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from hub.core.game import AnyGame
from hub.core.i18n import N_, _, pgettext
from hub.core.solver import Solver
from hub.ui.context import ScreenContext
from hub.ui.dialogs.base import Dialog
from hub.ui.dialogs.prose import Prose
from hub.ui.widgets.plain_text import Menu
from hub.views import keys, theme
from hub.views.keys import Action, Key

FEWEST, MOST = 2, 4
MARK = Key("race.mark", "space", N_("in or out"))


class Lineup(Dialog):
    DEFAULT_CSS = """
    Lineup.-short #window { padding: 0 2; }
    Lineup.-short #window Menu { max-height: 7; }
    """

    def __init__(
        self, hub: ScreenContext, game: AnyGame, start: Callable[[Sequence[Solver]], object]
    ) -> None:
        super().__init__(_("Race two to four solvers"))
        self._start, self._topic = start, f"race.{game.name}"
        self._solvers = hub.access.solvers(game)
        self._built_in = game.solvers
        self._chosen = self._usual(hub.memory.get(self._topic, "").split())
        self._menu, self._about = Menu(), Prose(id="about")

    def content(self) -> ComposeResult:
        yield self._menu
        yield self._about

    def on_mount(self) -> None:
        self._list()

    def actions(self) -> Iterable[Action]:
        yield from self._menu.steering()
        yield Action(MARK, self._toggle)
        yield Action(keys.CONFIRM, self._confirm, pgettext("verb", "start"))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._about.show(_(self._solvers[event.option_index].summary))

    def on_option_list_option_selected(self) -> None:
        self._toggle()

    def _usual(self, last_time: Sequence[str]) -> list[Solver]:
        """The player's own and those of the last race, made up to two with the game's best."""
        usual = [one for one in self._solvers if one not in self._built_in or one.name in last_time]
        others = [one for one in self._solvers if one not in usual]
        return [*usual, *others][: max(FEWEST, min(MOST, len(usual)))]

    def _list(self) -> None:
        mark = self.hub.look.glyph(theme.DONE)
        rows = [f"[{mark if one in self._chosen else ' '}] {one.name}" for one in self._solvers]
        self._menu.show(list(map(Content, rows)), self._menu.highlighted or 0)

    def _toggle(self) -> None:
        solver = self._solvers[self._menu.highlighted or 0]
        if solver in self._chosen:
            self._chosen.remove(solver)
        elif len(self._chosen) < MOST:
            self._chosen.append(solver)
        else:
            self._about.show(_("Four is the most. Take one out first."), fault=True)
            return
        self._list()

    def _confirm(self) -> None:
        if len(self._chosen) < FEWEST:
            message = _("A race needs two solvers. Put one in with {key}.")
            self._about.show(message.format(key=self.hub.keymap.shown(MARK)), fault=True)
        elif self.is_active:
            chosen = [one for one in self._solvers if one in self._chosen]
            self.hub.memory[self._topic] = " ".join(o.name for o in chosen if o in self._built_in)
            self.leave()
            # After the screen below has heard that it was covered, which would pause the race.
            self.app.screen.call_later(self._start, chosen)

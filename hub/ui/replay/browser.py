"""The list of saves: watch, continue, sort, filter, pin, rename or delete them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from hub.core.errors import BadInput, HubError
from hub.core.i18n import N_, _, ngettext, scenario_words
from hub.core.state import Status
from hub.games import TITLES
from hub.storage.saves.folder import Save
from hub.ui.dialogs.choice import confirm
from hub.ui.dialogs.form import Field, Form
from hub.ui.replay.listing import COLUMNS, Column, Listing
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.ui.widgets.plain_text import Menu
from hub.ui.widgets.screen import HubScreen
from hub.views import bars, keys, result_text, theme
from hub.views.canvas import Canvas
from hub.views.keys import Action, Key
from hub.views.text import pad

CONTINUE = Key("saves.continue", "c", N_("continue"))
FILTER = Key("saves.filter", "/ f", N_("filter"))
SORT = Key("saves.sort", "o", N_("sort"))
REVERSE = Key("saves.reverse", "O", N_("reverse the order"))
PIN = Key("saves.pin", "p", N_("pin"))
RENAME = Key("saves.rename", "r", N_("rename"))
MARK = Key("saves.mark", "space m", N_("mark"))
MARK_ALL = Key("saves.mark-all", "M", N_("mark all but the pinned"))
DELETE = Key("saves.delete", "x delete", N_("delete"))
MARGIN = 4


class Browser(HubScreen):
    def __init__(self) -> None:
        super().__init__()
        self._listing = Listing()
        self._saves: list[Save] | None = None
        self._shown: list[Save] = []
        self._marked: set[Path] = set()
        self._menu = Menu()

    @property
    def _current(self) -> Save | None:
        index = self._menu.highlighted
        return self._shown[index] if index is not None and index < len(self._shown) else None

    def content(self) -> ComposeResult:
        yield CanvasWidget(self._draw_heading, id="heading")
        yield self._menu
        yield CanvasWidget(self._draw_details, id="details")

    def draw_title(self, canvas: Canvas) -> None:
        count = len(self._shown)
        aside = ngettext("{count} save", "{count} saves", count).format(count=count)
        chosen = self._listing.game
        game = result_text.game_title(chosen) if chosen else _("All games")
        turning = f"{canvas.look.glyph(theme.BACKWARD)} {game} {canvas.look.glyph(theme.FORWARD)}"
        wanted = f"  / {self._listing.words}" if self._listing.words else ""
        bars.draw_title(canvas, _("Replays"), turning + wanted, aside)

    def help_text(self) -> str:
        return _(
            "Every game that you or a solver played is here. Click a heading to sort by it. "
            "Pinned saves stay on top. To delete several, mark them first."
        )

    def actions(self) -> Iterator[Action]:
        save = self._current
        if save:
            yield Action(keys.CONFIRM, partial(self._watch, save), _("watch"))
            resumable = save.summary.status is Status.PLAYING or save.ended_unseen
            if resumable and save.summary.game in TITLES and not save.shipped:
                yield Action(CONTINUE, partial(self.hub.games.resume, save))
        yield Action(FILTER, self._ask_filter)
        yield Action(SORT, self._sort_by_next)
        if save and (self._marked or not save.shipped):
            yield Action(DELETE, partial(self._ask_delete, save))
        if save and not save.shipped:
            yield Action(PIN, partial(self._pin, save))
            yield Action(RENAME, partial(self._ask_name, save))
            yield Action(MARK, partial(self._mark, save))
        yield Action(MARK_ALL, self._mark_all, in_footer=False)
        yield Action(REVERSE, partial(self._sort, self._listing.column), in_footer=False)
        yield from self._menu.steering(in_footer=False)
        yield Action(keys.LEFT, partial(self._cycle_game, -1), _("previous game"), False)
        yield Action(keys.RIGHT, partial(self._cycle_game, 1), _("next game"), False)
        yield Action(keys.BACK, partial(self._filter, "") if self._listing.words else self.leave)

    def on_screen_resume(self) -> None:
        self.background(self._reload, "reload")

    def on_resize(self) -> None:
        self._arrange()

    async def _reload(self) -> None:
        faults: list[BadInput] = []
        await self.hub.games.flush()
        self._saves = await self.hub.in_thread(
            partial(self.hub.access.save_folder.saves, faults, True)
        )
        self.hub.report_once(faults)
        self._arrange()

    def _arrange(self) -> None:
        before, index = self._current, self._menu.highlighted or 0
        self._shown = self._listing.arrange(self._saves or [])
        paths = [save.path for save in self._shown]
        self._marked &= set(paths)  # what is filtered out of sight is never deleted
        index = paths.index(before.path) if before and before.path in paths else index
        self._menu.show(list(map(self._line, self._shown)), index)
        self.changed()

    def _widths(self) -> list[int]:
        room = self.app.size.width - MARGIN - 2
        fixed = [column.width for column in COLUMNS]
        if room < 72:
            fixed = [width * 3 // 4 for width in fixed]
        return [width or room - sum(fixed) - len(fixed) + 1 for width in fixed]

    def _line(self, save: Save) -> Content:
        glyph = self.hub.look.glyph
        marks = (theme.MARKED, save.path in self._marked), (theme.PIN, save.summary.pinned)
        cells = zip(COLUMNS, self._widths(), strict=True)
        text = " ".join(
            pad(column.text(save), width, glyph(theme.ELLIPSIS)) for column, width in cells
        )
        return Content("".join(glyph(mark) if is_on else " " for mark, is_on in marks) + f" {text}")

    def _draw_heading(self, canvas: Canvas) -> None:
        x = MARGIN
        for column, width in zip(COLUMNS, self._widths(), strict=True):
            sorts = column is self._listing.column
            end = canvas.put(x, 1, _(column.heading), theme.KEY if sorts else theme.QUIET)
            if sorts:
                canvas.put(
                    end, 1, theme.FALLING if self._listing.descending else theme.RISING, theme.KEY
                )
            canvas.on_click(x, 1, width, 1, partial(self._sort, column))
            x += width + 1

    def _draw_details(self, canvas: Canvas) -> None:
        canvas.put(0, 0, canvas.look.glyph(theme.LINE) * canvas.width, theme.RULE)
        text = "" if self._saves is None else _("No save matches.")
        if save := self._current:
            about = save.summary
            steps = ngettext("{count:,} step", "{count:,} steps", about.steps)
            title = scenario_words(about.title)
            text = " · ".join((title, steps.format(count=about.steps), result_text.remarks(about)))
        canvas.put(MARGIN, 1, canvas.clip(text, canvas.width - MARGIN), theme.QUIET)

    def _watch(self, save: Save) -> None:
        async def load() -> None:
            match, summary = await self.hub.in_thread(
                partial(self.hub.access.save_folder.load, save.path)
            )
            self.hub.open.replay(match, summary.label)

        self.hub.busy(load)

    def _sort(self, column: Column) -> None:
        self._listing.sort_by(column)
        self._arrange()

    def _sort_by_next(self) -> None:
        self._sort(COLUMNS[(COLUMNS.index(self._listing.column) + 1) % len(COLUMNS)])

    def _cycle_game(self, by: int) -> None:
        games = ["", *dict.fromkeys([*TITLES, *(save.summary.game for save in self._saves or [])])]
        at = games.index(self._listing.game) if self._listing.game in games else 0
        self._listing.game = games[(at + by) % len(games)]
        self._arrange()

    def _filter(self, wanted: str) -> None:
        self._listing.words = wanted
        self._arrange()

    def _ask_filter(self) -> None:
        about = _("Shows the saves that have all of these words, in any column.")
        self._ask(_("Filter"), Field("", _("Words"), self._listing.words, help=about), self._filter)

    def _ask_name(self, save: Save) -> None:
        label = scenario_words(save.summary.label)
        field = Field("", _("Name"), label, help=_("Empty brings back the title."))
        self._ask(_("Rename"), field, lambda name: self._relabel(save, name=name))

    def _ask(self, title: str, field: Field, then: Callable[[str], object]) -> None:
        async def submit(answers: Mapping[str, str]) -> None:
            then(answers[field.name])

        self.app.push_screen(Form(title, [field], submit))

    def _pin(self, save: Save) -> None:
        async def pin() -> None:
            self._relabel(save, pinned=not save.summary.pinned)
            await self._reload()

        self.hub.busy(pin)

    def _relabel(self, save: Save, name: str | None = None, pinned: bool | None = None) -> None:
        self.hub.games.forget(save.path)
        self.hub.access.save_folder.relabel(save, name, pinned)

    def _mark(self, save: Save) -> None:
        self._marked ^= {save.path}
        self._arrange()
        if save is not self._shown[-1]:
            self._menu.action_cursor_down()

    def _mark_all(self) -> None:
        deletable = {
            save.path for save in self._shown if not save.shipped and not save.summary.pinned
        }
        self._marked = set() if self._marked else deletable
        self._arrange()

    def _ask_delete(self, current: Save) -> None:
        selected = [save for save in self._shown if save.path in self._marked] or [current]
        # Two messages, since a language without plurals would lose the one that has the name.
        question = (
            _("Delete '{name}' for good? A record that it set goes with it.")
            if len(selected) == 1
            else _("Delete {count} saves for good? Records that they set go with them.")
        ).format(name=scenario_words(selected[0].summary.label), count=len(selected))
        self.app.push_screen(
            confirm(_("Delete"), question, _("Delete"), partial(self._delete, selected))
        )

    def _delete(self, selected: Sequence[Save]) -> None:
        try:
            for save in selected:
                self.hub.games.forget(save.path)
                self.hub.access.save_folder.delete(save)
        except HubError as error:
            self.hub.warn(error)
        self.background(self._reload, "reload")

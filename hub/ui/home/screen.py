"""Tabs for the games, a list of scenarios, and a preview of the one under the cursor.

The first frame is drawn before any scenario or save is read, or the code to read them imported.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from hub.core.i18n import N_, _
from hub.games import TITLES
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.ui.widgets.plain_text import Menu
from hub.ui.widgets.screen import HubScreen
from hub.views import bars, keys, theme
from hub.views.canvas import Canvas, Span
from hub.views.keys import Action, Key

if TYPE_CHECKING:
    from hub.ui.home.preview import Preview
    from hub.ui.home.rows import Row

CONTINUE = "continue"
REPLAYS = Key("home.replays", "v", N_("replays"))
DUEL = Key("home.duel", "m", N_("duel"))
ARENA = Key("home.arena", "A", N_("arena"))
SETTINGS = Key("home.settings", "t", N_("settings"))
NEXT_TAB = Key("next-tab", "tab", N_("next game"), fixed=True)


class HomeScreen(HubScreen):
    def __init__(self, is_first: bool) -> None:
        super().__init__()
        self._is_first = is_first
        self.tab = next(iter(TITLES))
        self.rows: dict[str, list[Row]] | None = None
        self._menu = Menu()
        self._preview: Preview | None = None
        self._typed_ahead: list[events.Key] = []
        self._was_left = False
        self._cursors: dict[str, str] = {}

    @property
    def tabs(self) -> dict[str, str]:
        resumable = {CONTINUE: N_("Continue")} if self.rows and self.rows[CONTINUE] else {}
        return resumable | TITLES

    @property
    def row(self) -> Row | None:
        rows, index = self.rows[self.tab] if self.rows else [], self._menu.highlighted
        return rows[index] if index is not None and index < len(rows) else None

    def content(self) -> ComposeResult:
        yield CanvasWidget(self._draw_tabs, id="tabs")
        with Horizontal():
            yield self._menu
            yield CanvasWidget(self._draw_preview, id="preview")

    def draw_title(self, canvas: Canvas) -> None:
        tagline = _("Five games, and solvers that you can watch think")
        bars.draw_title(canvas, "gamehub", aside=tagline)

    def help_text(self) -> str:
        return _(
            "Left and right pick a game; up and down pick a scenario. Every game saves itself "
            "as you play, and waits under Continue. A check mark shows what you have won."
        )

    def actions(self) -> Iterator[Action]:
        row_actions = list(self._preview.actions()) if self._preview else []
        yield from row_actions[:2]
        yield from self._menu.steering(in_footer=False)
        yield Action(keys.LEFT, partial(self._cycle_tab, -1), _("move"), in_footer=False)
        yield Action(keys.RIGHT, partial(self._cycle_tab, 1), _("move"), in_footer=False)
        yield Action(NEXT_TAB, partial(self._cycle_tab, 1), in_footer=False)
        yield Action(REPLAYS, self.hub.open.browser)
        if self.hub.server_actions:
            yield from self.hub.server_actions()
        else:
            chosen = self.row.name if self.row and self.tab == "arena" else ""
            yield Action(ARENA, partial(self.hub.open.arena, chosen))
            yield Action(DUEL, self.hub.open.duel)
        yield Action(SETTINGS, self.hub.open.settings)
        yield from row_actions[2:]

    def reload(self) -> None:
        """Read the scenarios and the saves again."""
        self.background(self._reload, "reload")

    def on_mount(self) -> None:
        if self._is_first:
            self.call_after_refresh(self.reload)
        else:
            # Only if the opening leads nowhere, or back here, is there anything to list.
            self.set_timer(0.5, self._reload_if_shown)

    def on_screen_resume(self) -> None:
        if self.rows is not None or self._was_left:
            self.hub.access.playing(None)
            self.reload()

    def hold(self) -> None:
        self._was_left = True
        if not self.is_active:
            self._release_keys()
        if self._preview:
            self._preview.stop()

    def on_key(self, event: events.Key) -> None:
        """Until there is a list or a game, keys wait for it. A lone q need not."""
        if self.rows is None and self.is_active and (self._typed_ahead or event.key != "q"):
            self._typed_ahead.append(events.Key(event.key, event.character))
            event.stop().prevent_default()

    def on_option_list_option_highlighted(self) -> None:
        self._follow_cursor()

    def touched(self) -> None:
        self._follow_cursor()

    def _reload_if_shown(self) -> None:
        if self.is_active:
            self.reload()

    async def _reload(self) -> None:
        from hub.ui.home.preview import Preview
        from hub.ui.home.rows import read_rows

        await self.hub.games.flush()
        first = self.rows is None
        self.rows, faults = await self.hub.in_thread(partial(read_rows, self.hub.access))
        self.hub.report_once(faults)
        self._preview = self._preview or Preview(self)
        self._show_tab(next(iter(self.tabs)) if first or self.tab not in self.tabs else self.tab)
        self._release_keys()

    def _release_keys(self) -> None:
        for key in self._typed_ahead:
            self.app.post_message(key)
        self._typed_ahead = []

    def _cycle_tab(self, by: int) -> None:
        names = list(self.tabs)
        self._show_tab(names[(names.index(self.tab) + by) % len(names)])

    def _show_tab(self, tab: str) -> None:
        self.tab = tab
        rows = self.rows[tab] if self.rows else []
        wanted = "" if tab == CONTINUE else self._cursors.get(tab)
        current = next((index for index, row in enumerate(rows) if row.name == wanted), 0)
        self._menu.show([row.content(self.hub.look) for row in rows], current)
        self._follow_cursor()
        self.changed()

    def _follow_cursor(self) -> None:
        if self._preview and self.row and self.is_active:
            self._cursors[self.tab] = self.row.name
            self._preview.show(self.row)

    def _draw_tabs(self, canvas: Canvas) -> None:
        canvas.put(0, 2, canvas.look.glyph(theme.LINE) * canvas.width, theme.RULE)
        roomy = canvas.width >= 76
        x = canvas.put(1, 1, theme.BACKWARD, theme.RULE) + 1 if roomy else 0
        for name, title in self.tabs.items():
            chosen = name == self.tab
            emblem, color = theme.EMBLEMS.get(name, theme.PLAIN_EMBLEM)
            label: list[Span] = (
                [(" ", theme.TEXT), (emblem, theme.STRONG._replace(fg=color))] if roomy else []
            )
            label.append((f" {_(title)} ", theme.KEY if chosen else theme.QUIET))
            width = sum(cell_len(canvas.look.glyph(text)) for text, _ink in label)
            canvas.spans(x, 1, label)
            if chosen:
                canvas.put(x, 2, canvas.look.glyph(theme.GAUGE_FULL) * width, theme.KEY)
            canvas.on_click(x, 0, width, 3, partial(self._show_tab, name))
            x += width + 1
        if roomy:
            canvas.put(x, 1, theme.FORWARD, theme.RULE)

    def _draw_preview(self, canvas: Canvas) -> None:
        if self._preview:
            self._preview.draw(canvas)

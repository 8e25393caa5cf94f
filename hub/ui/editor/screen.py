"""The editor: text or paint on the left, the live picture on the right, and a report below."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from hub.core.errors import BadInput, HubError, Problem
from hub.core.i18n import _
from hub.core.match import Match
from hub.editing.document import Document
from hub.editing.painting import Painting
from hub.solving.appraising import SAMPLE_SEED
from hub.ui.editor import display
from hub.ui.editor.external_editor import run_own_editor
from hub.ui.editor.keys import (
    HELP,
    OUTSIDE,
    PAINT,
    PROBLEM,
    QUIT,
    REDO,
    SAVE,
    SAVE_AS,
    TRUST,
    TRY,
    UNDO,
    WIDE,
)
from hub.ui.editor.live_check import LiveCheck
from hub.ui.editor.paint_mode import PaintMode
from hub.ui.editor.saving import Saver
from hub.ui.editor.text_area import TomlArea, check_length
from hub.ui.live_reload import offer_new_version
from hub.ui.widgets.canvas_widget import CanvasWidget
from hub.ui.widgets.screen import HubScreen
from hub.views import bars, keys, theme
from hub.views.canvas import Canvas
from hub.views.keys import Action


class EditorScreen(HubScreen):
    DEFAULT_CSS = """
    EditorScreen {
        #picture { width: 44%; height: 100%; }
        #easel { display: none; width: 1fr; height: 100%; }
        #report { height: 3; }
        &.-narrow #report { height: 4; }
        &.-painting #easel { display: block; }
        &.-painting TomlArea, &.-full-width #picture { display: none; }
    }
    """

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.area = TomlArea(document.text)
        self.easel: PaintMode | None = None
        self._note = ""
        self._easel_board = CanvasWidget(self._draw_easel, self._click, self._drag, id="easel")

    @cached_property
    def review(self) -> LiveCheck:
        return LiveCheck(self.hub, self._reviewed)

    @cached_property
    def keeper(self) -> Saver:
        return Saver(self, self.document)

    def content(self) -> ComposeResult:
        with Horizontal():
            yield self.area
            yield self._easel_board
            yield CanvasWidget(self._draw_picture, id="picture")
        yield CanvasWidget(self._draw_report, id="report")

    def on_mount(self) -> None:
        self.area.dress(self.hub.look)
        self.area.focus()
        if self.document.restore_draft():
            self.area.become(self.document.text)
            note = _("This is your unsaved text from last time. {key} goes back to before it.")
            self.say(note.format(key=self.hub.keymap.shown(UNDO)))
        elif why := self.document.why_a_copy:
            self.say(_("{why} Saving makes your own copy.").format(why=why))
        self.hub.before_exit.append(self.keeper.before_exit)
        self.background(self.review.run, "review")
        self.background(self.keeper.keep_drafts, "drafts")
        self.review.ask(self.document.text)

    def on_unmount(self) -> None:
        # If a game opens over us, or the app ends by a bug, nobody was asked about the text.
        self.hub.before_exit.remove(self.keeper.before_exit)
        self.keeper.keep_draft_quietly()

    def say(self, note: str) -> None:
        """Shown in the report until the next key."""
        self._note = note
        self.changed()

    # Keys and the mouse.

    def actions(self) -> Iterator[Action]:
        if self.easel:
            yield from self.easel.actions()
            yield Action(keys.UNDO, self._undo, in_footer=False)
            yield Action(keys.REDO, self._redo, in_footer=False)
            yield Action(keys.BACK, self._stop_painting, _("text"))
            yield Action(keys.HELP, self._show_help)
            yield Action(keys.QUIT, self.hub.quit, in_footer=False)
            yield Action(PAINT, self._stop_painting, _("text"), in_footer=False)
        yield Action(SAVE, self.keeper.save)
        yield Action(TRY, partial(self.background, self._try, "wait"))
        yield Action(PAINT, self._start_painting)
        yield Action(HELP, self._show_help, in_footer=not self.easel)
        if self.hub.access.external_editor() is not None:
            yield Action(OUTSIDE, self._edit_outside)
        yield Action(WIDE, partial(self.toggle_class, "-full-width"))
        yield Action(UNDO, self._undo)
        yield Action(REDO, self._redo, in_footer=False)
        yield Action(PROBLEM, self._go_to_problem, in_footer=False)
        yield Action(SAVE_AS, self.keeper.save_as, in_footer=False)
        yield Action(keys.BACK, partial(self.keeper.close, self._close))

    def all_actions(self) -> Iterator[Action]:
        if not self.too_small:
            yield from self.actions()
        yield Action(QUIT, self.hub.quit, in_footer=False)

    def help_actions(self) -> Iterator[Action]:
        """Paint mode has plain keys for these, and lists each thing once."""
        doubled = (UNDO, REDO, HELP, QUIT, PAINT) if self.easel else ()
        return (action for action in self.all_actions() if action.key not in doubled)

    def help_text(self) -> str:
        if self.easel:
            return _(
                "Paint with the cursor, or drag with the mouse; the right button erases. "
                "Typing a mark, such as #, paints it too. With the pen down, the cursor paints as "
                "it moves. Only the grid in the text changes: your comments stay."
            )
        return _(
            "The picture follows as you type, and a solver says whether the scenario can be won. "
            "A line at fault is marked, with its cure below. Trying it leaves no save. A scenario "
            "that came with the hub is saved as your own copy. Unsaved text is kept as a draft."
        )

    def on_key(self, event: events.Key) -> None:
        if not self.is_active:
            return
        self._note = ""
        if self.too_small or self.hub.keymap.find(self.all_actions(), event.key, event.character):
            return
        if self.easel.type(event.character or "") if self.easel else self.area.press(event):
            event.stop().prevent_default()
            self._take_text()
        elif self.easel and event.key != "ctrl+c":
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if not (self.easel or self.too_small):
            try:
                check_length(self.document.text + event.text)
            except HubError as error:
                self.hub.warn(error)
            else:
                self.area.type(event.text)
                self._take_text()

    def on_text_area_selection_changed(self) -> None:
        self.changed()

    def on_mouse_up(self) -> None:
        if self.easel:
            self.easel.release()

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._scroll(event, 2)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._scroll(event, -2)

    def _scroll(self, event: events.MouseEvent, by: int) -> None:
        if self.easel:
            self.easel.scroll(*((by, 0) if event.shift or event.ctrl else (0, by)))
            self.changed()

    def _click(self, x: int, y: int, button: int) -> None:
        if self.easel:
            self.easel.click(x, y, button)

    def _drag(self, x: int, y: int, button: int) -> None:
        if self.easel:
            self.easel.drag(x, y, button)
            self.changed()

    # The text, and what follows from it.

    def _take_text(self) -> None:
        if (text := self.area.text) != self.document.text:
            self.document.text = text
            self.keeper.typed()
        self.review.ask(text)
        self.changed()

    def _become(self, text: str) -> None:
        self.area.history.checkpoint()
        self.area.become(text)
        self._text_replaced()

    def _undo(self) -> None:
        self.area.undo()
        self._text_replaced()

    def _redo(self) -> None:
        self.area.redo()
        self._text_replaced()

    def _text_replaced(self) -> None:
        self._take_text()
        if self.easel:
            self._start_painting()

    def _reviewed(self) -> None:
        self.area.mark(self.review.problems)
        self.area.choose_wrapping()
        self.changed()

    def _shown_problem(self) -> Problem | None:
        problems, line = self.review.problems, self.area.cursor_location[0] + 1
        here = [problem for problem in problems if problem.line == line and not self.easel]
        return next(iter(here or problems), None)

    def _go_to_problem(self) -> None:
        places = sorted(((p.line or 1) - 1, (p.column or 1) - 1) for p in self.review.problems)
        if places:
            self._stop_painting()
            ahead = [place for place in places if place[0] > self.area.cursor_location[0]]
            self.area.move_cursor((ahead or places)[0], center=True)

    async def _try(self) -> None:
        await self.review.caught_up()
        if self.review.faulty:
            self.app.bell()
            self._go_to_problem()
        elif (picture := self.review.picture) and self.is_active:
            match = picture.match
            self.hub.games.trial(
                Match(match.game, picture.loaded.scenario, match.dealt, match.seed)
            )

    # Paint mode.

    def _start_painting(self) -> None:
        try:
            if (picture := self.review.picture) and not self.review.faulty:
                # A huge generated maze would take seconds to deal again, only to be refused.
                check_length(picture.drawing)
            painting = Painting(self.document.text, SAMPLE_SEED)
            check_length(painting.text)
        except HubError as error:
            self._stop_painting()
            why = error.problems[0].message if isinstance(error, BadInput) else str(error)
            self.say(_("Cannot paint yet. {why}").format(why=why))
            return
        if self.easel:
            self.easel.show(painting)
        else:
            self.easel = PaintMode(painting, self._painted)
            self.add_class("-painting")
        if painting.is_first:
            self.say(_("This scenario has no grid. Your first stroke writes this one into it."))

    def _stop_painting(self) -> None:
        self.easel = None
        self.remove_class("-painting")
        self.area.focus()

    def _painted(self, new_stroke: bool) -> None:
        assert self.easel
        if new_stroke:
            self.area.history.checkpoint()
        self.area.become(self.easel.painting.text)
        self._note = ""
        self._take_text()

    # The file.

    def shown_file(self) -> Path | None:
        return self.document.path

    def file_changed(self) -> None:
        if not self.document.changed_on_disk():
            return
        if self.document.unsaved:
            self.say(_("The file has changed on disk. Saving will ask which version to keep."))
        else:
            self.reload()

    def reload(self) -> None:
        try:
            self.document.reload(check_length)
        except HubError as error:
            self.hub.warn(error)
        else:
            self._become(self.document.text)
            self.keeper.typed()
            self.say(_("The file has changed on disk, and this is its new text."))

    def _edit_outside(self) -> None:
        async def edit() -> None:
            path = self.document.path
            if path and await self.hub.attempt(run_own_editor(self.hub, path)):
                self.file_changed()

        start = partial(self.background, edit, "wait")
        if self.document.is_on_disk and not self.document.unsaved:
            start()
        else:
            self.keeper.save(then=start)

    def _close(self) -> None:
        while self in self.app.screen_stack:
            self.app.pop_screen()
        if self.keeper.saved_as:
            offer_new_version(self.hub, self.keeper.saved_as)

    # Drawing.

    def draw_title(self, canvas: Canvas) -> None:
        picture, document = self.review.picture, self.document
        title = picture.loaded.scenario.title if picture else ""
        name = self.keeper.name
        if document.unsaved:
            state = f"{canvas.look.glyph(theme.MARKED)} {_('unsaved')}"
        elif document.is_on_disk:
            state = _("saved")
        else:
            state = _("copy") if document.why_a_copy else _("new")
        bars.draw_title(canvas, _("Paint") if self.easel else _("Edit"), name or title, state)

    def _draw_picture(self, canvas: Canvas) -> None:
        if display.draw_picture(canvas, self.review):
            self.changed()

    def _draw_easel(self, canvas: Canvas) -> None:
        if self.easel:
            self.easel.draw(canvas)

    def _draw_report(self, canvas: Canvas) -> None:
        shown = self.hub.keymap.shown
        if self._note:
            display.draw_note(canvas, "", self._note, theme.NOTICE)
        elif problem := self._shown_problem():
            if self.easel and self.easel.painting.rivals:
                hint = _("Or press {key} to go by the drawing alone.").format(key=shown(TRUST))
                problem = replace(problem, message=f"{problem.message}\n{hint}")
            display.draw_problem(canvas, problem, self.review.problems, shown(PROBLEM))
        elif self.easel:
            display.draw_paint_keys(canvas, self.actions(), self.hub.keymap)
        else:
            line = self.area.document.get_line(self.area.cursor_location[0])
            display.draw_note(canvas, *display.about_key(self.review, line))

"""The picture, the records and the keys of the row under the home screen's cursor."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hub.core.errors import HubError
from hub.core.i18n import N_, _, scenario_words
from hub.core.match import AnyMatch, Match
from hub.games import game_named
from hub.storage.saves.folder import Save
from hub.ui.home.rows import Blank, Faulty, Invention, Playable, Row, Unfinished
from hub.ui.home.solver_result import solver_result
from hub.ui.play.new_game import ask_for_options
from hub.views import keys, theme
from hub.views.canvas import Canvas, Span
from hub.views.keys import Action, Key
from hub.views.painter import AnyPainter
from hub.views.painters import painter_for
from hub.views.panel import Chips, Item, Note, draw_items

if TYPE_CHECKING:
    from hub.ui.home.screen import HomeScreen

OWN_BEST = Key("home.own-best", "b", N_("replay your best"))
SOLVER_BEST = Key("home.solver-best", "g", N_("replay the solver's"))
SAMPLE_SEED = 1
"""A preview is never the deal that will be played, or it could be studied off the clock."""
DEBOUNCE = 0.05


class Preview:
    def __init__(self, home: HomeScreen) -> None:
        self._home, self._hub = home, home.hub
        self._row: Row | None = None
        self._painter: AnyPainter | None = None
        self._fault = ""
        self._records: dict[Key, AnyMatch] = {}

    def show(self, row: Row) -> None:
        if row is not self._row:
            self._row, self._painter, self._fault, self._records = row, None, "", {}
            self._home.background(partial(self._load, row), "preview")
            self._home.changed()

    def stop(self) -> None:
        self._home.workers.cancel_group(self._home, "preview")

    def open(self) -> None:
        hub = self._hub
        match self._row:
            case Playable(loaded=loaded):
                hub.games.open(loaded)
            case Unfinished(save):
                hub.games.resume(save)
            case Faulty(entry):
                hub.open.editor(entry)
            case Invention(game):
                ask_for_options(hub, game_named(game))
            case Blank(game):
                hub.open.editor(game)

    def actions(self) -> Iterator[Action]:
        row, games = self._row, self._hub.games
        label = _("resume") if isinstance(row, Unfinished) else _("open")
        yield Action(keys.CONFIRM, self.open, _("play") if isinstance(row, Playable) else label)
        if isinstance(row, Playable):
            solver = row.loaded.game.solver()
            yield Action(
                keys.SOLVE, partial(games.open, row.loaded, None, False, solver), _("watch")
            )
            yield Action(keys.EDIT, partial(self._hub.open.editor, row.entry))
            yield Action(keys.RACE, partial(self._hub.busy, partial(self._race, row)))
            yield Action(keys.NEW, partial(games.open, row.loaded, resume=False))
        if isinstance(row, Playable | Faulty):
            yield from self._hub.external_editor_actions(row.entry)
        yield Action(keys.SELECT, self.open, label, in_footer=False)
        for key in self._records:
            yield Action(key, partial(self._replay, key), in_footer=False)

    def draw(self, canvas: Canvas) -> None:
        caption = Canvas(canvas.width, canvas.height, canvas.look)
        rows = draw_items(caption, self._caption(canvas.height > 24))
        # The picture keeps its size from one row to the next, unless the caption needs more.
        top = canvas.height - max(rows, 5 if canvas.height > 24 else 3) if self._painter else 0
        if self._painter and top > 2:
            picture = Canvas(canvas.width, top, canvas.look)
            self._painter.paint(picture)
            picture.hotspots.clear()
            picture.on_click(0, 0, picture.width, picture.height, self.open)
            canvas.paste(0, 0, picture)
        if self._painter or self._fault:
            canvas.paste(0, max(0, top), caption)

    def _caption(self, roomy: bool) -> Iterator[Item]:
        if self._fault:
            yield Note(self._fault, theme.FAILURE._replace(bold=False))
            return
        match self._row:
            case Playable(loaded=loaded):
                yield Note(scenario_words(loaded.scenario.description), most_rows=4 if roomy else 3)
                yield Chips(list(map(self._record, self._records)), self._click_record, gap=2)
            case Unfinished(save) if self._painter:
                yield Note(self._progress_text(save, self._painter.match))
            case Invention():
                yield Note(_("A fresh one, of the size and kind that you choose."))
            case Blank():
                yield Note(_("Start from a template, with a live picture beside the text."))

    def _progress_text(self, save: Save, match: AnyMatch) -> str:
        date = f"{save.summary.date.astimezone():%Y-%m-%d %H:%M}"
        line = " · ".join(filter(None, (match.game.headline(match.state), save.summary.who, date)))
        unseen = _("It ended with no key pressed. You can resume from your last key.")
        return f"{line}\n{unseen}" if save.ended_unseen else line

    def _record(self, key: Key) -> list[Span]:
        match = self._records[key]
        who = _("Your best") if key is OWN_BEST else match.solver
        return [
            (self._hub.keymap.shown(key), theme.KEY),
            (f" {who}: ", theme.QUIET),
            (match.game.headline(match.state), theme.STRONG),
        ]

    def _click_record(self, index: int) -> None:
        self._replay(list(self._records)[index])

    def _replay(self, key: Key) -> None:
        match = self._records[key]
        self._hub.open.replay(match.copy(), match.title)

    async def _race(self, row: Playable) -> None:
        self._hub.open.race(await self._hub.in_thread(row.loaded.deal))

    async def _load(self, row: Row) -> None:
        await asyncio.sleep(DEBOUNCE)  # a held arrow key starts no work for the rows that it passes
        try:
            self._painter = await self._hub.in_thread(partial(self._sample, row))
            self._home.changed()
            if isinstance(row, Playable):
                await self._load_records(row)
        except HubError as error:
            self._fault = str(error)
        self._home.changed()

    def _sample(self, row: Row) -> AnyPainter:
        match row:
            case Playable(loaded=loaded):
                sample = loaded.deal(SAMPLE_SEED if loaded.scenario.seed is None else None)
            case Unfinished(save):
                sample = self._load_save(save)
            case Faulty(fault=fault):
                raise fault
            case Invention(name) | Blank(name):
                game = game_named(name)
                defaults = {option.name: option.default for option in game.options}
                sample = Match.deal(game, game.invent(SAMPLE_SEED, defaults), SAMPLE_SEED)
        painter = painter_for(sample, self._hub.memory)
        painter.off_the_clock = isinstance(row, Unfinished)
        return painter

    async def _load_records(self, row: Playable) -> None:
        standing = row.standing
        for key, save in ((OWN_BEST, standing.best), (SOLVER_BEST, standing.solver_best)):
            if save:
                self._records[key] = await self._hub.in_thread(partial(self._load_save, save))
                self._home.changed()
        if OWN_BEST in self._records and SOLVER_BEST not in self._records:
            self._records[SOLVER_BEST] = await solver_result(self._hub, self._records[OWN_BEST])

    def _load_save(self, save: Save) -> AnyMatch:
        return self._hub.access.save_folder.load(save.path)[0]

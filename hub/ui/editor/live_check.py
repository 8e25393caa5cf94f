"""Checks the text in the background as it is typed: problems, preview and solvability."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from hub.core.errors import BadInput, Problem
from hub.core.game import Appraisal
from hub.core.match import AnyMatch
from hub.core.text import Source
from hub.games import brush_set_for
from hub.solving.appraising import appraise, sample, warnings_of
from hub.storage.scenarios import Loaded, read_any
from hub.ui.context import ScreenContext
from hub.ui.stepper import run_in_slices
from hub.views.painter import AnyPainter
from hub.views.painters import painter_for

DEBOUNCE = 0.12
SOLVER_SECONDS = 5.0
_WORDS = {"title", "description"}


@dataclass
class LivePicture:
    """A scenario that had no fault, dealt."""

    loaded: Loaded
    match: AnyMatch
    painter: AnyPainter
    appraisal: Appraisal | None = None

    @property
    def drawing(self) -> str:
        return getattr(self.match.dealt, brush_set_for(self.match.game.name).key) or ""


@dataclass
class LiveCheck:
    hub: ScreenContext
    changed: Callable[[], object]
    problems: list[Problem] = field(default_factory=list)
    """Faults first."""
    picture: LivePicture | None = None
    _wanted: str | None = None
    _checked: str | None = None
    _pending: asyncio.Event = field(default_factory=asyncio.Event)
    _read: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def faulty(self) -> bool:
        return any(not problem.warning for problem in self.problems)

    def ask(self, text: str) -> None:
        if text != self._wanted:
            self._wanted = text
            self._read.clear()
            self._pending.set()

    async def caught_up(self) -> None:
        """Wait until the problems and the picture are those of the latest text."""
        await self._read.wait()

    async def run(self) -> None:
        """One text at a time, always the latest: a thread cannot be stopped, so none pile up."""
        while True:
            await self._pending.wait()
            await asyncio.sleep(0 if self._checked is None else DEBOUNCE)
            self._pending.clear()
            self._checked = text = self._wanted or ""
            try:
                self.picture = await self.hub.in_thread(partial(self._picture_of, text))
                problems = self.picture.loaded.warnings
            except BadInput as error:
                problems = sorted(error.problems, key=lambda problem: problem.warning)
            self.problems = list(problems)
            if not self._pending.is_set():
                self._read.set()
            if self.picture and not self.faulty:
                await self._appraise(self.picture)
            self.changed()

    def _picture_of(self, text: str) -> LivePicture:
        loaded = read_any(Source(".toml", text.encode(errors="replace")))
        if (last := self.picture) and _rules_of(last.loaded) == _rules_of(loaded):
            return LivePicture(loaded, last.match, last.painter, last.appraisal)
        match = sample(loaded)
        return LivePicture(loaded, match, painter_for(match, self.hub.memory))

    async def _appraise(self, picture: LivePicture) -> None:
        """Run the solver in the background, until a newer text comes."""
        if picture.appraisal is None:
            self.changed()
            work = appraise(picture.match, self.hub.access.thinking_time(SOLVER_SECONDS))
            picture.appraisal = await run_in_slices(work, self._pending.is_set)
        if picture.appraisal:
            self.problems += warnings_of(picture.appraisal, picture.loaded)


def _rules_of(loaded: Loaded) -> object:
    """A new comment or title needs no new deal."""
    return loaded.scenario.model_dump_json(exclude=_WORDS)

"""Keeping a room's latest rounds as replays. Older ones are deleted, so they fill no quota."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.state import Outcome, Status
from hub.games.arena.game import GAME
from hub.storage.saves.autosave_file import AutosaveFile
from hub.storage.saves.export import export
from hub.ui.context import ScreenContext

MOST_KEPT = 20
"""Pinned and renamed rounds are kept besides."""


class RoundSaver:
    def __init__(self, hub: ScreenContext, also_to: Path | None) -> None:
        self._hub, self._also_to = hub, also_to
        self._match: AnyMatch | None = None
        self.last: AnyMatch | None = None
        """The latest round to have been saved."""
        self._writing = asyncio.Lock()
        self._warned = False

    def follow(self, match: AnyMatch | None) -> None:
        if match is not self._match or (match and match.outcome):
            if unsaved := self._take():
                self._hub.background(partial(self._save_or_warn, unsaved), "arena saves")
            self._match = match

    def close(self) -> None:
        """Keep as much as was played of the present round. Raises `CannotWrite`."""
        if unsaved := self._take():
            self._save(unsaved)

    def _take(self) -> AnyMatch | None:
        """A copy of the present round, once."""
        match, before = self._match, self.last
        if not (match and match.timeline.moves) or match is before:
            return None
        self.last, copy = match, match.copy()
        if not copy.outcome:  # Without a verdict, it would wait under Continue.
            left = Outcome(Status.UNDECIDED, _("You left before the end of the round."))
            copy.verdict = (copy.dealt.seat and GAME.foul(copy.state)) or left
        return copy

    async def _save_or_warn(self, match: AnyMatch) -> None:
        try:
            async with self._writing:
                await asyncio.to_thread(self._save, match)
        except HubError as error:
            if not self._warned:
                self._hub.warn(error)
            self._warned = True

    def _save(self, match: AnyMatch) -> None:
        if self._also_to and (match.state.outcome or not self._also_to.exists()):
            export(match, self._also_to)
        folder = self._hub.access.save_folder
        rounds = [
            save
            for save in folder.saves()
            if save.summary.game == GAME.name and not save.summary.branched
            if not (save.summary.origin or save.summary.pinned or save.summary.name)
        ]
        for save in rounds[MOST_KEPT - 1 :]:
            with suppress(HubError):
                folder.delete(save)
        AutosaveFile(folder, match).save()

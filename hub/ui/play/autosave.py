"""Keeping every open game in its file, without the player noticing."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path

from hub.core.i18n import _
from hub.core.state import Status
from hub.storage.files import CannotWrite
from hub.storage.saves.autosave_file import AutosaveFile
from hub.storage.saves.folder import Save
from hub.ui.context import ScreenContext
from hub.ui.play.session import Session

INTERVAL = 0.75
MOST_KEPT = 6
"""Games that stay in memory after the player has left them, cursors and solvers included."""


class Autosave:
    def __init__(self, hub: ScreenContext, shown: Callable[[], Session | None]) -> None:
        self._hub, self._shown = hub, shown
        self._slots: dict[Session, AutosaveFile] = {}
        self._failing = False
        hub.background(self._keep_up, "autosave")
        hub.before_exit.append(self.save_for_exit)

    def add(self, session: Session, slot: AutosaveFile) -> None:
        self._slots[session] = slot

    def unfinished(self, origin: str, edition: str) -> Session | None:
        for session, slot in reversed(self._slots.items()):
            same = (session.match.origin, slot.writer.edition) == (origin, edition)
            if same and session.match.status is Status.PLAYING and _is_ours(slot):
                return session
        return None

    def session_of(self, path: Path) -> Session | None:
        slots = self._slots.items()
        return next((one for one, slot in slots if slot.path == path and _is_ours(slot)), None)

    def forget(self, path: Path) -> None:
        """Let go of a game whose file is about to be renamed, pinned or deleted."""
        for session in [one for one, slot in self._slots.items() if slot.path == path]:
            session.close()
            del self._slots[session]

    async def flush(self) -> None:
        """Write what is unsaved, in a thread."""
        for session, slot in list(self._slots.items()):
            if slot.taken_over:
                self._yield(session, slot)
            if slot.unsaved and _worth_saving(slot):
                await self._write(slot)

    def save_for_exit(self) -> None:
        """Raises `CannotWrite`, but only after trying every game."""
        failures = []
        for session, slot in list(self._slots.items()):
            if session is self._shown() and not session.match.solver:
                session.match.player = session.match.player or self._hub.access.player
            if slot.taken_over and not slot.has_unsaved_keys:
                continue
            if session is self._shown() or _worth_saving(slot):
                try:
                    slot.save()
                except CannotWrite as error:
                    failures.append(error)
        if failures:
            raise failures[0]

    async def _keep_up(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL)
            await self.flush()
            self._close_old_games()

    def _close_old_games(self) -> None:
        shown = self._shown()
        left = [one for one in self._slots if one is not shown]
        for age, session in enumerate(reversed(left)):
            slot = self._slots[session]
            safe = not (slot.unsaved and _worth_saving(slot))
            if safe and (session.over or age >= MOST_KEPT or not _is_ours(slot)):
                session.close()
                del self._slots[session]

    async def _write(self, slot: AutosaveFile) -> None:
        try:
            await asyncio.to_thread(slot.writer.scenario_tables)
            ended = slot.match.state.outcome is not None
            await asyncio.to_thread(slot.snapshot())
        except CannotWrite as error:
            if not self._failing:
                message = _("Not saved, but you can play on. {reason}").format(reason=error)
                self._hub.warn(message)
            self._failing = True
            return
        self._failing = False
        if ended and slot.path:
            self._hub.access.finished(Save(slot.path, slot.writer.summary()))

    def _yield(self, session: Session, slot: AutosaveFile) -> None:
        """Moves that the player made here since the last write go to a copy, so none is lost."""
        session.hold()
        session.say(_("This game was opened in another window. Playing on here makes a copy."))
        if not slot.has_unsaved_keys:
            slot.let_go()


def _worth_saving(slot: AutosaveFile) -> bool:
    return bool(slot.path or slot.match.timeline.moves or slot.match.outcome)


def _is_ours(slot: AutosaveFile) -> bool:
    return not slot.taken_over and not slot.given_up

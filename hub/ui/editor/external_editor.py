"""Suspends the app and runs $VISUAL or $EDITOR."""

import shlex
import subprocess
import sys
from pathlib import Path

from textual.app import SuspendNotSupported

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.storage.files import reason
from hub.ui.context import ScreenContext
from hub.ui.widgets.screen import HubScreen


async def run_own_editor(hub: ScreenContext, path: Path) -> None:
    """Returns when it has closed. Raises `HubError`."""
    editor = hub.access.external_editor()
    if editor is None:
        return
    if isinstance(hub.app.screen, HubScreen):
        hub.app.screen.hold()
    await hub.games.flush()
    try:
        with hub.app.suspend():
            trouble = _run(editor, path)
    except SuspendNotSupported:
        trouble = _("this terminal cannot be lent out")
    if trouble:
        message = _("Cannot run your editor, {editor}: {reason}. Set $EDITOR to one that works.")
        raise HubError(message.format(editor=editor, reason=trouble))


def _run(editor: str, path: Path) -> str:
    """What went wrong, if anything. Raising would leave the app suspended."""
    try:
        # No shell, and a full path: a file's name is never taken for a command or an option.
        subprocess.run([*_words(editor), str(path.absolute())], check=False)
    except (OSError, ValueError) as error:
        return reason(error)
    return ""


def _words(editor: str) -> list[str]:
    if sys.platform == "win32":
        return [word.strip('"') for word in shlex.split(editor, posix=False)]
    words = shlex.split(editor)
    if not words:
        raise ValueError(_("it is empty"))
    return words

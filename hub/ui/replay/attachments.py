"""Saving a file that belongs to the position shown, such as the request that a Battlesnake got."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hub.core.errors import HubError
from hub.core.i18n import N_, _
from hub.ui.context import ScreenContext
from hub.ui.dialogs.choice import Choice, ChoiceDialog
from hub.views.keys import Action, Key
from hub.views.painter import AnyPainter, Attachment

SAVE_REQUEST = Key("replay.save-request", "b", N_("save a request"))


def attachment_actions(hub: ScreenContext, painter: AnyPainter) -> Iterator[Action]:
    def choose() -> None:
        choices = [
            Choice(one.label, partial(_save, hub, one), one.name) for one in painter.attachments()
        ]
        hub.app.push_screen(ChoiceDialog(_("Whose request?"), choices))

    if any(painter.attachments()):
        yield Action(SAVE_REQUEST, choose)


def _save(hub: ScreenContext, attachment: Attachment) -> None:
    """A served player has no folder that they could reach, and gets it by the terminal."""
    if not hub.access.shows_paths:
        hub.app.copy_to_clipboard(attachment.text())
        hub.app.notify(_("Sent to your terminal's clipboard."))
        return
    try:
        hub.access.write(Path(attachment.name), attachment.text())
    except HubError as error:
        hub.warn(error)
    else:
        hub.app.notify(_("Saved as {name}").format(name=attachment.name), markup=False)

"""Saving a match to a file that the user named."""

import re
from pathlib import Path

from hub.core.errors import BadInput, HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.storage.files import read_source, write_atomically
from hub.storage.saves.slot import refuse_oversized
from hub.storage.saves.writing import SaveWriter


def check_target(path: Path) -> None:
    """A slip of the hand must not replace a scenario with its own replay. Raises `HubError`."""
    if path.is_dir():
        raise HubError(_("{path} is a folder. Name a file in it.").format(path=path))
    try:
        text = read_source(path).text if path.is_file() else ""
    except BadInput:
        text = "?"
    if text.strip() and not re.search(r"^format *=", text, re.MULTILINE):
        message = _("{path} exists and is not a save. Choose another name, or delete it first.")
        raise HubError(message.format(path=path))


def export(match: AnyMatch, path: Path) -> None:
    text = SaveWriter(match).text()
    refuse_oversized(text)
    write_atomically(path, text)

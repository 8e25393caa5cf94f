"""Writing a match to a file that the user named."""

import re
from io import BytesIO
from pathlib import Path

from hub.core import limits
from hub.core.errors import BadInput, HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.storage.files import cannot_write, read_source, write_atomically
from hub.storage.paths import is_file, is_folder
from hub.storage.saves.writing import SaveWriter, refuse_oversized

_SAVE = re.compile(r"(?=.*^format *= *[0-9]).*^\[play\]", re.MULTILINE | re.DOTALL)
_START = 2048
"""Bytes that tell an export's kind."""


def check_save_target(path: Path) -> None:
    """Refuse to overwrite anything but a save, such as its scenario. Raises `HubError`."""
    if not _is_free_for_a_save(path):
        message = _("{path} exists and is not a save. Choose another name, or delete it first.")
        raise HubError(message.format(path=path))


def check_export_target(path: Path, earlier: re.Pattern[bytes], kind: str) -> None:
    """Refuse to overwrite anything but an earlier export of this kind. Raises `HubError`."""
    _refuse_folder(path)
    try:
        with path.open("rb") if is_file(path) else BytesIO() as file:
            start = file.read(_START)
    except OSError as error:
        raise cannot_write(path, error) from None
    if start and not earlier.match(start):
        message = _(
            "{path} exists and is not a {kind} that gamehub wrote. "
            "Choose another name, or delete it first."
        )
        raise HubError(message.format(path=path, kind=kind))


def export(match: AnyMatch, path: Path) -> None:
    text = SaveWriter(match).text()
    refuse_oversized(text)
    write_atomically(path, text)


def _refuse_folder(path: Path) -> None:
    if is_folder(path):
        raise HubError(_("{path} is a folder. Name a file in it.").format(path=path))


def _is_free_for_a_save(path: Path) -> bool:
    _refuse_folder(path)
    try:
        text = read_source(path, limits.IMPORT_BYTES).text if is_file(path) else ""
    except BadInput:
        return False
    return not text.strip() or bool(_SAVE.match(text))

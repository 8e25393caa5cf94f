"""Writing a match to a file that the user named."""

import re
from pathlib import Path

from hub.core import limits
from hub.core.errors import BadInput, HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.storage.files import read_source, write_atomically
from hub.storage.paths import is_file, is_folder
from hub.storage.saves.writing import SaveWriter, refuse_oversized

_SAVE = re.compile(r"(?=.*^format *= *[0-9]).*^\[play\]", re.MULTILINE | re.DOTALL)
_CAST = re.compile(r'\{\s*"version"\s*:\s*[0-9].*"(width|cols)"')


def check_save_target(path: Path) -> None:
    """Refuse to overwrite anything but a save, such as its scenario. Raises `HubError`."""
    if not _is_free_for(_SAVE, path):
        message = _("{path} exists and is not a save. Choose another name, or delete it first.")
        raise HubError(message.format(path=path))


def check_cast_target(path: Path) -> None:
    """Refuse to overwrite anything but a cast. Raises `HubError`."""
    if not _is_free_for(_CAST, path):
        message = _("{path} exists and is not a cast. Choose another name, or delete it first.")
        raise HubError(message.format(path=path))


def export(match: AnyMatch, path: Path) -> None:
    text = SaveWriter(match).text()
    refuse_oversized(text)
    write_atomically(path, text)


def _is_free_for(kind: re.Pattern[str], path: Path) -> bool:
    """Whether the path holds nothing, or an earlier file of this kind."""
    if is_folder(path):
        raise HubError(_("{path} is a folder. Name a file in it.").format(path=path))
    try:
        text = read_source(path, limits.IMPORT_BYTES).text if is_file(path) else ""
    except BadInput:
        return False
    return not text.strip() or bool(kind.match(text))

"""Writing scenarios: in the hub beside a live picture, or in the player's own editor."""

from hub.ui.editor.opening import (
    open_document,
    open_editor,
    open_externally,
    open_new_file,
    open_template,
)
from hub.ui.editor.text_area import check_length

__all__ = [
    "check_length",
    "open_document",
    "open_editor",
    "open_externally",
    "open_new_file",
    "open_template",
]

"""Readers of other tools' mazes."""

from hub.core.game import Importer
from hub.games.maze.formats import micromouse, micromouse_text, moving_ai, plain

_ENDS = "start", "exit"

IMPORTERS = (
    Importer("micromouse binary", micromouse.is_binary, micromouse.read_binary, _ENDS),
    Importer("micromouse num", micromouse.is_num, micromouse.read_num, _ENDS),
    Importer("micromouse text", micromouse_text.recognizes, micromouse_text.read, _ENDS),
    Importer("Moving AI", moving_ai.recognizes, moving_ai.read, _ENDS),
    Importer("plain text", plain.recognizes, plain.read, _ENDS),
)

"""Readers of other tools' mazes."""

from hub.core.game import Importer
from hub.games.maze.formats import micromouse, micromouse_text, moving_ai, plain

IMPORTERS = (
    Importer("micromouse binary", micromouse.is_binary, micromouse.read_binary),
    Importer("micromouse num", micromouse.is_num, micromouse.read_num),
    Importer("micromouse text", micromouse_text.recognizes, micromouse_text.read),
    Importer("Moving AI", moving_ai.recognizes, moving_ai.read),
    Importer("plain text", plain.recognizes, plain.read),
)

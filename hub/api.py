"""The types that a solver of your own may use. docs/api.md lists what each one promises.

A solver is a file with a generator, `def solve(view): ... yield move`. It needs no import: these
names are for annotations. Everything else in the package `hub` is internal.
"""

from hub.core.geometry import Point
from hub.core.state import Move
from hub.games.link.view import LinkView
from hub.games.map.rules import MapView
from hub.games.maze.rules import MazeView
from hub.games.snake.view import SnakeView

__all__ = ["LinkView", "MapView", "MazeView", "Move", "Point", "SnakeView"]

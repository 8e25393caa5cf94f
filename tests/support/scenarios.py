"""Reading scenarios from text, and comparing what they mean."""

import pytest

from hub.core.errors import BadInput
from hub.core.text import Source
from hub.storage.scenarios import read_scenario

ROOM = "#####\n#S.E#\n#####"


def maze(grid=ROOM, more=""):
    return f'game = "maze"\n{more}grid = """\n{grid}\n"""\n'


def link(layout, more=""):
    return f'game = "link"\n{more}layout = """\n{layout}\n"""\n'


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return read_scenario(Source("mine.toml", data))


def faults(content):
    with pytest.raises(BadInput) as refusal:
        read(content)
    return [problem for problem in refusal.value.problems if not problem.warning]


def meaning(content):
    """Every key, with the cells or borders in place of how they were typed."""
    scenario = read(content).scenario
    keys = scenario.in_full()
    if scenario.game == "map":
        atlas = scenario.atlas
        return keys["title"], keys.get("colors"), atlas.names, atlas.neighbors, atlas.given
    if scenario.game == "link":
        return keys | {"layout": tuple(scenario.board.rows)}
    if scenario.game == "snake":
        return keys | {"grid": (scenario.board.floor, scenario.head)}
    return keys | {"grid": scenario.grid and scenario.drawing.rows}

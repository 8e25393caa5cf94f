"""Micromouse mazes drawn with posts: `o---o` or `+---+` above `| S |`."""

import re
from collections.abc import Mapping
from typing import Any

from hub.core.geometry import Point
from hub.core.i18n import _
from hub.core.text import Source
from hub.games.maze.formats.floor_plan import FloorPlan, check_size, numbered_lines, opening
from hub.games.maze.formats.micromouse import contest_scenario

_TOP = re.compile(r"(\s*)([oO+.](?:-{1,3}| {1,3}))[oO+.][-oO+. ]*")
_STRANGERS = (re.compile(r"[^-oO+. ]"), re.compile(r"[^|SGsg ]"))
_TILES = str.maketrans("-| ", "##.")

Lines = list[tuple[int, str]]


def recognizes(source: Source) -> bool:
    top = opening(source).partition("\n")[0].rstrip()
    return "-" in top and bool(_TOP.fullmatch(top))


def read(source: Source, options: Mapping[str, str]) -> dict[str, Any]:
    lines = [(number, line.rstrip()) for number, line in numbered_lines(source) if line.strip()]
    top = _TOP.match(lines[0][1])
    assert top
    indent, pitch = len(top[1]), len(top[2])
    length = len(lines[0][1]) - indent
    check_size(source, length // pitch * 2 + 1, len(lines), lines[0][0])
    lines = [(number, line[indent:].replace("\xa0", " ")) for number, line in lines]
    _check_whole(source, lines, length, pitch)
    rows = []
    for y, (number, line) in enumerate(lines):
        _check_line(source, line, y % 2, length, pitch, number, indent)
        if y % 2:
            rows.append(".".join(line[::pitch].translate(_TILES)))
        else:
            rows.append("#" + "#".join(line[pitch // 2 :: pitch].translate(_TILES)) + "#")
    starts = _marked(lines, "[Ss]", pitch)
    if len(starts) > 1:
        raise source.fault(_("This is a second start. Keep one S."), lines[2 * starts[1][1] + 1][0])
    start = starts[0] if starts else None
    return contest_scenario(
        FloorPlan(source, rows, start, _marked(lines, "[Gg]", pitch), True), options
    )


def _check_whole(source: Source, lines: Lines, length: int, pitch: int) -> None:
    number, bottom = lines[-1]
    # A file cut after a line of posts still looks like a maze, but a low one with an open bottom.
    low = len(lines) // 2 < length // pitch
    if len(lines) % 2 == 0 or len(lines) == 1 or len(bottom) < length or (low and " " in bottom):
        message = _("The file is cut short: the maze has no bottom wall. Copy it again.")
        raise source.fault(message, number)


def _check_line(
    source: Source, line: str, of_cells: int, length: int, pitch: int, number: int, indent: int
) -> None:
    if stranger := _STRANGERS[of_cells].search(line):
        message = _("'{mark}' does not belong here. Lines of posts and of cells take turns.")
        raise source.fault(message.format(mark=stranger[0]), number, indent + stranger.end())
    if len(line) != length or length % pitch != 1:
        message = _("This line does not end at the maze's right wall. Make it as long as the rest.")
        raise source.fault(message, number, indent + min(len(line), length) + 1)
    walls = line[::pitch] if of_cells else line[pitch // 2 :: pitch]
    if set(walls) - set("-| ") or (of_cells and walls.count("|") != line.count("|")):
        raise source.fault(_("The walls in this line are out of step with the posts."), number)


def _marked(lines: Lines, mark: str, pitch: int) -> list[Point]:
    return [
        (match.start() // pitch, y)
        for y, (_number, line) in enumerate(lines[1::2])
        for match in re.finditer(mark, line)
    ]

"""A maze that is only a drawing: `#` and spaces, from `S` to `E` or from `A` to `B`."""

import re
from collections.abc import Mapping
from typing import Any

from hub.core import limits
from hub.core.errors import BadInput, Problem
from hub.core.geometry import Point
from hub.core.grid import Grid, read_grid
from hub.core.i18n import _
from hub.core.text import Source
from hub.games.maze.formats.floor_plan import FloorPlan, check_size, numbered_lines, opening

_WALLS, _STARTS, _EXITS = "#█森", "SAsa起", "EBeb终終"
_KNOWN = _WALLS + _STARTS + _EXITS + ".2-9"
_TILES = str.maketrans(dict.fromkeys(_WALLS, "#") | dict.fromkeys(_STARTS + _EXITS, "."))


def recognizes(source: Source) -> bool:
    text = opening(source)
    strangers = len(re.findall(rf"[^{_KNOWN}＃\s]", text))
    walls = len(re.findall(f"[{_WALLS}＃]", text))
    return walls > 5 * strangers + 1 and "=" not in text


def read(source: Source, options: Mapping[str, str]) -> dict[str, Any]:
    grid = _grid(source)
    legend = _("Use # for wall, a space for floor, and S and E (or A and B) for the endpoints.")
    if stranger := next(grid.strangers(_KNOWN, legend), None):
        raise _fault(source, stranger)
    starts, exits = list(grid.find(f"[{_STARTS}]")), list(grid.find(f"[{_EXITS}]"))
    if len(starts) > 1 and not options.get("start"):
        raise _fault(source, grid.problem(_("This is a second start. Keep one S."), *starts[1]))
    rows = [row.translate(_TILES) for row in grid.rows]
    plan = FloorPlan(source, rows, starts[0] if starts else None, exits)
    plan.corner = _place(grid.problem("", 0, 0))
    plan.obey(options)
    _use_gaps(plan)
    if bool(starts) != bool(exits) and not (plan.start and plan.exits):
        message = _(
            "Only one endpoint is marked, so the file may be cut short. "
            "Mark both S and E, or give --start and --exit."
        )
        raise source.fault(message, plan.corner[0] + grid.height - 1)
    if not (plan.start and plan.exits):
        plan.default_to_largest_region()
        source.warn(_("No S and E are marked, so the first and last open cells stand in."))
    return plan.scenario()


def _grid(source: Source) -> Grid:
    lines = [line for _number, line in numbered_lines(source)]
    width = max(len(line.rstrip()) for line in lines)
    top = next(y for y, line in enumerate(lines) if line.strip())
    check_size(source, width // 3, len(lines) - top, top + 1)  # Two spaces may be one cell.
    try:
        return read_grid(source.text, "", limits.MAZE_SIZE)
    except BadInput as error:
        if not error.problems[0].within:
            raise _fault(source, error.problems[0]) from None
    indent = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
    short = next((y for y in range(top, len(lines)) if len(lines[y]) < width), top)
    source.warn(_("Rows shorter than the rest were filled up with wall."), short + 1)
    lines[top:] = [line.ljust(indent).ljust(width, "#") for line in lines[top:]]
    try:
        return read_grid("\n".join(lines), "", limits.MAZE_SIZE)
    except BadInput as error:
        raise _fault(source, error.problems[0]) from None


def _use_gaps(plan: FloorPlan) -> None:
    """Where endpoints are missing, one gap in the outer wall for each stands in."""
    width, height = plan.size
    border = {(x, y) for x in range(width) for y in (0, height - 1)}
    border |= {(x, y) for x in (0, width - 1) for y in range(height)}
    border -= {plan.start, *plan.exits}
    gaps: list[Point] = [(x, y) for x, y in border if plan.rows[y][x] != "#"]
    gaps.sort(key=lambda gap: gap[::-1])
    if gaps and len(gaps) == (not plan.start) + (not plan.exits):
        if len(gaps) == 1:
            message = _("Only one endpoint is marked, so the gap at {0},{1} is the other.")
            plan.source.warn(message.format(*gaps[0]))
        plan.start, plan.exits = plan.start or gaps[0], plan.exits or gaps[-1:]


def _place(problem: Problem) -> tuple[int, int]:
    row, column = problem.within or (0, 0)
    return row + 1, column + 1


def _fault(source: Source, problem: Problem) -> BadInput:
    return source.fault(problem.message, *_place(problem))

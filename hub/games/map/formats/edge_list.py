"""Edge lists: two names a line, or a name, a colon and its neighbors. A header is optional."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from hub.core import limits
from hub.core.game import Importer
from hub.core.i18n import _
from hub.core.text import Source
from hub.games.map.formats.tables import LINE, NUMBER, GraphBuilder, Row, first_rows, rows_of
from hub.games.map.place_names import too_many_borders

_COLUMN = re.compile(
    r"(?i)(?:source|target|from|to|src|dst|dest|origin|destination|start|end|node|vertex|id|name|"
    r"region|state|country|county|neighbou?r|border|one|other|起点|终点)s?[ _]?(?:[12ab]|id|node)?"
)


def _is_edge_list(source: Source) -> bool:
    rows = first_rows(source)
    values = {field for row in rows for field in row}
    # A narrow maze of letters, such as XXX XX, also has two words a line.
    is_drawn = (
        any(re.fullmatch(r"([^\W\d])\1{2,}", one) for one in values)
        and len(set("".join(values))) < 5
    )
    if len(rows) < 2 or len(values) < 3 or is_drawn:
        return False
    has_header = len(rows[0]) > 1 and all(map(_COLUMN.fullmatch, rows[0][:2]))

    def is_edge(row: list[str]) -> bool:
        if row[1:2] == [":"]:
            return bool(re.match(r"\w", row[0]))
        is_weighted = len(row) == 3 and NUMBER.fullmatch(row[2])
        has_names = all(re.search(r"\w", name) and not set(name) & set('#={}"') for name in row[:2])
        return has_names and bool(len(row) == 2 or is_weighted or (has_header and len(row) > 1))

    return is_edge(rows[1]) and sum(map(is_edge, rows[1:])) >= 0.8 * (len(rows) - 1)


def _read_edge_list(source: Source, options: Mapping[str, str]) -> dict[str, Any]:
    if source.text.count("\n") > 2 * limits.MAP_BORDERS + limits.MAP_REGIONS:
        raise source.fault(too_many_borders())
    graph = GraphBuilder(source)
    rows = list(islice(rest := rows_of(source.text), 3000))
    if _is_header(source, rows):
        source.warn(_("This line was taken for a header, not for a border."), rows.pop(0)[0])
    width = len(rows[0][1])
    if width > 2 and rows[0][1][1] != ":":
        source.warn(_("Only the first two columns were read: a border has no weight."), rows[0][0])
    for part in (rows, rest):
        for line, (name, *others) in part:
            if others[:1] == [":"]:
                graph.add(name, others[1:], line)
            elif len(others) < max(2, width):
                graph.add(name, others[:1], line)
            else:
                message = _("This line has more than two names. Write one border a line, like: A,B")
                raise source.fault(message, line)
    return graph.scenario()


def _is_header(source: Source, rows: list[Row]) -> bool:
    first, others = rows[0][1], [fields for _line, fields in rows[1:]]
    names = {name for fields in others for name in fields[:2]}
    is_numbered = all(map(str.isdecimal, names))
    if is_numbered and all(field.isdecimal() and len(field) < 9 for field in first):
        # Programming contests and Matrix Market start with the numbers of vertices and edges.
        edges = len(others) if len(rows) < 3000 else len(LINE.findall(source.text)) - 1
        fits = all(len(name) < 9 and int(name) <= int(first[0]) for name in names)
        return len(first) == 1 or (int(first[-1]) == edges and fits)
    if names & set(first[:2]) or first[1:2] == [":"]:
        return False
    # Its names stand nowhere else, so it is a header if they are also of another kind.
    stem = first[0].rstrip("1aA_ ")
    return any(
        (
            is_numbered,
            all(map(_COLUMN.fullmatch, first[:2])),
            first[0].islower() and not any(map(str.islower, names)),
            len(others[0]) > 2 and not NUMBER.fullmatch(first[-1]),
            len(stem) > 2
            and first[-1].startswith(stem)
            and not any(name.startswith(stem) for name in names),
        )
    )


EDGE_LIST = Importer("edge list", _is_edge_list, _read_edge_list)

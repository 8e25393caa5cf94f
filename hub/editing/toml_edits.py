"""Changing one value in a person's TOML. Every other character stays as they typed it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from hub.core.errors import KeyPath
from hub.storage.toml.positions import Spot, spots_in
from hub.storage.toml.tokens import TOKEN
from hub.storage.toml.writing import commented

Spelling = Callable[[str], str]
"""Evens out how the top keys are typed."""

_Splice = tuple[int, int, str]
_INDENT = re.compile(r"\n([ \t]*)\S")


def with_rows(text: str, key: str, rows: Sequence[str], spelling: Spelling) -> str:
    """`text` with other rows in its grid, in the same quotes, indentation or array."""
    grid, *items = _under(text, key, spelling)
    if items := [spot for spot in items if len(spot.path) == 2]:
        return _spliced(text, _array_splices(text, items, rows))
    return _spliced(text, [(grid.value.start(), _end(text, grid), _block(grid.value[0], rows))])


def with_key(text: str, path: KeyPath, value: Any, spelling: Spelling) -> str:
    """`text` with a key that it lacks: a top key, a whole table, or one key of a table."""
    text = text if text.endswith("\n") else text + "\n"
    pair = commented({str(path[-1]): value}, {})
    if isinstance(value, Mapping):
        return f"{text}\n{pair}"
    if len(path) == 1:
        return _inserted(text, _top_pairs(text), f"\n{pair}" if "\n" in str(value) else pair)
    spots = _under(text, str(path[0]), spelling)
    if spots[0].value[0] == "{":
        at = spots[0].value.end()
        return _spliced(text, [(at, at, f" {pair.strip()}{',' * (len(spots) > 1)}")])
    if not _is_heading(spots[0]):
        pair = f"{spots[0].path[0]}.{pair}"
    return _inserted(text, spots, pair)


def without(text: str, keys: Collection[str], spelling: Spelling) -> str:
    """`text` with these top keys or tables turned into comments, so that nothing is lost."""
    starts: set[int] = set()
    for spot in spots_in(text):
        if spelling(str(spot.path[0])) in keys and isinstance(spot.path[-1], str):
            starts.add(text.rfind("\n", 0, spot.offset) + 1)
            breaks = re.compile("\n").finditer(text, spot.offset, _end(text, spot))
            starts.update(found.end() for found in breaks)
    return _spliced(text, [(start, start, "# ") for start in sorted(starts)])


def _under(text: str, key: str, spelling: Spelling) -> list[Spot]:
    """The key's own spot and those within it. A grid's are found without reading on past it."""
    spots: list[Spot] = []
    for spot in spots_in(text):
        if spelling(str(spot.path[0])) == key:
            spots.append(spot)
        elif spots:
            break
    return spots


def _top_pairs(text: str) -> list[Spot]:
    spots = []
    for spot in spots_in(text):
        if _is_heading(spot):
            break
        spots.append(spot)
    return spots


def _is_heading(spot: Spot) -> bool:
    return spot.offset == spot.value.start() and isinstance(spot.path[-1], str)


def _end(text: str, spot: Spot) -> int:
    """Where its value ends. A number with a point may run on, but never past its line."""
    depth = 0
    for token in TOKEN.finditer(text, spot.value.start()):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth <= 0:
            return token.end()
    return len(text)


def _inserted(text: str, spots: Sequence[Spot], lines: str) -> str:
    """With `lines` below the last line that any of these spots reaches."""
    at = text.index("\n", max(_end(text, spot) for spot in spots)) + 1
    return _spliced(text, [(at, at, lines)])


def _spliced(text: str, splices: Sequence[_Splice]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, new in splices:
        pieces += text[done:start], new
        done = end
    return "".join(pieces) + text[done:]


def _block(typed: str, rows: Sequence[str]) -> str:
    indent = min(_INDENT.findall(typed.rstrip("\"'")), key=len, default="")
    before_closing = re.search(r"\n([ \t]*)[\"']{3}$", typed)
    body = "".join(f"{indent}{row}\n" for row in rows)
    literal = typed.startswith("'") and "'" not in body
    quotes = "'''" if literal else '"""'
    closing = before_closing[1] if before_closing else ""
    return f"{quotes}\n{body if literal else _escaped(body)}{closing}{quotes}"


def _array_splices(text: str, items: Sequence[Spot], rows: Sequence[str]) -> list[_Splice]:
    """Row by row, so that the comments between them stay."""
    quoted = [f'"{_escaped(row)}"' for row in rows]
    if len(rows) > len(items):
        margin = text[text.rfind("\n", 0, items[-1].offset) + 1 : items[-1].offset]
        comma = ", " if margin.strip() else f",\n{margin}"
        quoted[len(items) - 1 :] = [comma.join(quoted[len(items) - 1 :])]
    splices = [(one.offset, _end(text, one), row) for one, row in zip(items, quoted, strict=False)]
    for surplus in items[len(rows) :]:
        splices.append((surplus.offset, end := _end(text, surplus), ""))
        after = next(token for token in TOKEN.finditer(text, end) if token[0] in (",", "]"))
        if after[0] == ",":
            splices.append((after.start(), after.end(), ""))
    return splices


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')

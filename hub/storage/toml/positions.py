"""From a key, or a cell under it, to its line and column in the text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import tomli

from hub.core.errors import KeyPath, Problem
from hub.storage.toml.tokens import COARSE_TOKEN, TOKEN, line_and_column

_Tokens = Iterator[re.Match[str]]


@dataclass(frozen=True)
class Spot:
    path: KeyPath
    offset: int
    """Of the key, or of the item if it is in a list."""
    value: re.Match[str]
    """The value's first token."""


def placed(
    problems: Iterable[Problem], text: str, spelling: Callable[[str], str] = str
) -> list[Problem]:
    """The problems with their lines, in reading order. `spelling` evens out how keys are typed."""
    problems, spelling = list(problems), lru_cache(100)(spelling)
    wanted = {problem: _targets(problem, spelling) for problem in problems if not problem.line}
    spots = _find(text, list(wanted.values()), spelling)
    found = [
        _place(problem, wanted[problem], spots, text) if problem in wanted else problem
        for problem in problems
    ]
    return with_excerpts(sorted(found, key=lambda p: (p.line or 0, p.column or 0)), text)


def with_excerpts(problems: list[Problem], text: str) -> list[Problem]:
    lines = text.split("\n", max((problem.line or 0 for problem in problems), default=0))
    return [
        replace(problem, excerpt=lines[problem.line - 1])
        if problem.line and problem.line <= len(lines)
        else problem
        for problem in problems
    ]


def _targets(problem: Problem, spelling: Callable[[str], str]) -> list[KeyPath]:
    """The paths to look for, the most exact first."""
    path = _spelled(problem.key, spelling)
    row = [(*path, problem.within[0])] if problem.within else []
    return row + [path[:length] for length in range(len(path), 0, -1)]


def _spelled(path: KeyPath, spelling: Callable[[str], str]) -> KeyPath:
    return (spelling(str(path[0])), *path[1:]) if path else ()


def _find(
    text: str, targets: list[list[KeyPath]], spelling: Callable[[str], str]
) -> dict[KeyPath, Spot]:
    wanted = {_loosely(path) for paths in targets for path in paths}
    missing = {paths[0] for paths in targets if paths}
    spots: dict[KeyPath, Spot] = {}
    lists = {path[:-1] for path in wanted}

    def enters(path: KeyPath) -> bool:
        return _loosely(_spelled(path, spelling)) in lists

    for spot in spots_in(text, enters) if missing else ():
        path = _spelled(spot.path, spelling)
        if (loose := _loosely(path)) in wanted:
            spots[path] = spot
            spots.setdefault(loose, spot)
            missing.discard(path)
            if spot.value.lastgroup == "string":  # its rows are no items, and will not turn up
                missing -= {row for row in missing if row[:-1] == path}
            if not missing:
                break
    return spots


def _loosely(path: KeyPath) -> KeyPath:
    return tuple(part.strip().casefold() if isinstance(part, str) else part for part in path)


def _place(
    problem: Problem, paths: list[KeyPath], spots: dict[KeyPath, Spot], text: str
) -> Problem:
    spot = next(filter(None, (spots.get(p) or spots.get(_loosely(p)) for p in paths)), None)
    if spot is None:
        return replace(problem, line=1, column=1)
    offset = spot.offset
    if problem.within and spot.value.lastgroup == "string":
        row, column = problem.within
        offset = _inside(spot.value, 0 if isinstance(spot.path[-1], int) else row, column)
    line, column = line_and_column(text, offset)
    return replace(problem, line=line, column=column)


def _inside(string: re.Match[str], row: int, column: int) -> int:
    """The offset of a character of a string's value."""
    opening = re.match(r'"""\n?|' r"'''\n?|.", string[0])
    start = opening.end() if opening else 0
    breaks = r"\n|\\n" if string[0][0] == '"' else r"\n"
    for _row, end in zip(range(row), re.finditer(breaks, string[0][start:]), strict=False):
        start = (opening.end() if opening else 0) + end.end()
    return string.start() + min(start + column, len(string[0]))


def spots_in(text: str, enters: Callable[[KeyPath], bool] = bool) -> Iterator[Spot]:
    """Every table, key and list item of a valid TOML text. `enters` may pass over a long list."""
    tokens = _without_comments(COARSE_TOKEN.finditer(text))
    table: KeyPath = ()
    for token in tokens:
        if token[0] == "[" or token.lastgroup == "list":
            inside = tokens if token[0] == "[" else _inside_list(token)
            table = _key(next(inside, token), inside, until="]")
            yield Spot(table, token.start(), token)
        elif token.lastgroup not in ("mark", "end"):
            yield from _pair(table, token, tokens, enters)
            next((rest for rest in tokens if rest.lastgroup == "end"), None)  # the .5 of 7.5


def _without_comments(tokens: _Tokens) -> _Tokens:
    return (token for token in tokens if token.lastgroup != "comment")


def _inside_list(token: re.Match[str]) -> _Tokens:
    return _without_comments(TOKEN.finditer(token.string, token.start() + 1, token.end()))


def _pair(
    parent: KeyPath, first: re.Match[str], tokens: _Tokens, enters: Callable[[KeyPath], bool]
) -> Iterator[Spot]:
    path = parent + _key(first, tokens, until="=")
    yield from _value(Spot(path, first.start(), next(tokens, first)), tokens, enters)


def _value(spot: Spot, tokens: _Tokens, enters: Callable[[KeyPath], bool]) -> Iterator[Spot]:
    yield spot
    closer = {"[": "]", "{": "}"}.get(spot.value[0])
    if spot.value.lastgroup == "list" and enters(spot.path):
        closer, tokens = "]", _inside_list(spot.value)
    index, expecting = 0, True
    for token in tokens if closer else ():
        if token[0] == closer:
            return
        if token[0] == ",":
            index, expecting = index + 1, True
        elif expecting and token.lastgroup != "end":
            expecting = False
            if closer == "}":
                yield from _pair(spot.path, token, tokens, enters)
            else:
                yield from _value(Spot((*spot.path, index), token.start(), token), tokens, enters)


def _key(token: re.Match[str], tokens: _Tokens, until: str) -> KeyPath:
    parts: list[str] = []
    while token[0] != until:
        if token.lastgroup == "word":
            parts.append(token[0])
        elif token.lastgroup == "string":
            parts.append(tomli.loads(f"k={token[0]}")["k"] if "\\" in token[0] else token[0][1:-1])
        if (following := next(tokens, None)) is None:
            break
        token = following
    return tuple(parts)

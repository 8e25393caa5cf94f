"""Takes out what a printer or a spreadsheet put into a drawing's lines. Line numbers are kept."""

import re
from itertools import pairwise

Lines = list[tuple[int, str]]

_COLOR_CODE = re.compile(r"\x1b\[[\d;]{0,40}m")
_ROW_NUMBER = re.compile(r" {0,4}(\d{1,4})(?:[,;\t]|[:|]? )")
_LONE_VALUE = re.compile(r"""\s*+(?:-?[\d.]{1,8}|\w{4,5}|".?"|'.?'),?\s*+""")
_MATRIX = re.compile(r"^\s*+\w++\s*+=\s*+\[(?=[\d ,]++;?$)|(?<=[\d;])\s?\];?\s*$")
_UPPER_HALF, _LOWER_HALF = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")


def cleaned(lines: Lines) -> Lines:
    lines = [(number, _COLOR_CODE.sub("", line)) for number, line in lines]
    for step in (_joined_lists, _without_matrix_brackets, _without_row_numbers, _whole_blocks):
        lines = step(lines)
    return lines


def _joined_lists(lines: Lines) -> Lines:
    """Indented JSON gives each value of a row a line of its own."""
    joined: Lines = []
    values: list[str] = []
    for number, line in lines:
        if joined and joined[-1][1].strip() == "[" and _LONE_VALUE.fullmatch(line):
            values.append(line.strip())
        elif values:
            joined[-1], values = (joined[-1][0], f"[{''.join(values)}{line.strip()}"), []
        else:
            joined.append((number, line))
    return joined


def _without_matrix_brackets(lines: Lines) -> Lines:
    """MATLAB opens one bracket for all the rows, on the first."""
    if not any("=" in line and _MATRIX.match(line) for _number, line in lines[:9]):
        return lines
    return [(number, _MATRIX.sub("", line).strip("; ")) for number, line in lines]


def _without_row_numbers(lines: Lines) -> Lines:
    found = {at: start for at, (_n, line) in enumerate(lines) if (start := _ROW_NUMBER.match(line))}
    counting = {
        at
        for one, other in pairwise(found)
        if int(found[other][1]) == int(found[one][1]) + 1
        for at in (one, other)
    }
    if len(counting) < max(5, 0.7 * sum(bool(line.strip()) for _number, line in lines)):
        return lines
    # The numbers of the columns, above the rows, go with everything else that has no number.
    indent = " " * max(found[at].end() for at in counting)
    return [(lines[at][0], indent + lines[at][1][found[at].end() :]) for at in sorted(counting)]


def _whole_blocks(lines: Lines) -> Lines:
    """With half blocks, one line draws two rows."""
    if sum(any(block in line for _number, line in lines) for block in "▀▄█") < 2:
        return lines
    return [
        (number, line.translate(half))
        for number, line in lines
        for half in ((_UPPER_HALF, _LOWER_HALF) if re.search("[▀▄█]", line) else (_UPPER_HALF,))
    ]

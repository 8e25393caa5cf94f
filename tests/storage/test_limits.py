"""What is refused, and that large files mean what small ones do. benchmarks/limits.py times it."""

import tomllib

import pytest
import tomli_w
from hypothesis import example, given
from hypothesis import strategies as st

from hub.core import limits
from hub.core.text import Source
from hub.storage.toml.bulk import BULKY
from hub.storage.toml.reading import parse_toml
from tests.support.scenarios import faults, link, maze, read

SNAKE = 'game = "snake"\n'
PADDING = "#" * BULKY + "\n"


def regions(count):
    return 'game = "map"\n[neighbors]\n' + "".join(f"r{n} = []\n" for n in range(count))


PAST = {
    "file": (lambda: "#" * (limits.FILE_BYTES + 1), "16 MB"),
    "maze width": (lambda: maze("SE" + "." * 2000), "2001x2001"),
    "maze height": (lambda: maze("S\nE" + "\n." * 2000), "2001x2001"),
    "uneven maze": (lambda: maze(("森. " * 668 + "\n") * 2 + "森"), "2001x2001"),
    "snake": (lambda: SNAKE + "height = 101", "100"),
    "link": (lambda: link("??\n" * 25), "40x24"),
    "map": (lambda: regions(20_001), "20,000"),
    "lists": (lambda: SNAKE + "a = " + "[" * 5000, "16 levels"),
    "tables": (lambda: SNAKE + "a = " + "{a=" * 5000, "16 levels"),
    "dots": (lambda: SNAKE + "a." * 5000 + "a = 1", "16 levels"),
    "digits": (lambda: SNAKE + "seed = " + "9" * 6000, "5,000"),
    "spaces": (lambda: SNAKE + "seed" + " " * 6000 + "= 1", "5,000"),
    "accents": (lambda: maze("a" + "\u0315\u0300" * 50_000), "2001x2001"),
    "stray backslash": (lambda: maze("#" * 7_000_000 + "\\q"), "7,000,000"),
    "name": (lambda: f'game = "map"\ngrid = "A"\ngiven."{"a" * 9000}" = 1', "100 characters"),
}


@pytest.mark.parametrize("name", PAST)
def test_a_refusal_names_the_limit(name):
    make, limit = PAST[name]
    (fault,) = faults(make())
    assert limit in fault.message
    assert len(str(fault)) < 400


def test_the_limits_themselves_are_allowed():
    assert read(maze("SE" + "." * 1999)).scenario.drawing.width == 2001
    assert read(maze("S\nE" + "\n." * 1999)).scenario.drawing.height == 2001
    assert read(SNAKE + "width = 100\nheight = 100").scenario.board.width == 100
    assert read(link(("?" * 40 + "\n") * 24)).scenario.board.height == 24
    assert len(read(regions(20_000)).scenario.atlas.names) == 20_000


TEXTS = st.text("a#'\"\\\n\t,[]=森\x01🍎", max_size=8)
LONG_TEXTS = st.builds(lambda text: text * 100, TEXTS)
VALUES = st.recursive(
    TEXTS | LONG_TEXTS | st.integers() | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


@example({"k" * 300: {"": {}, "a": []}}, False)
@given(st.dictionaries(TEXTS | LONG_TEXTS, VALUES, max_size=4), st.booleans())
def test_a_bulky_text_is_read_as_tomllib_would(values, blocks):
    text = tomli_w.dumps(values, multiline_strings=blocks)
    assert parse_toml(Source("", (PADDING + text).encode())) == tomllib.loads(text)


def test_a_fault_in_a_bulky_text_keeps_its_place():
    text = PADDING + maze(("." * 300 + "\n") * 5) + 'a = ["long", "list"] x'
    assert [(fault.line, fault.column) for fault in faults(text)] == [(11, 22)]

"""Each file in tests/cases does what expected.tsv says."""

import csv
import json
from pathlib import Path

import pytest

from tests.support.cli import run

CASES = Path(__file__).parent.parent / "cases"
ROWS = list(csv.DictReader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"))


def test_every_file_is_listed():
    assert sorted(row["file"] for row in ROWS) == sorted(p.name for p in CASES.glob("*.toml"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_file_as_people_save_it(row):
    path = CASES / row["file"]
    result = run("solve", path, "--json", "--seed", 1)
    # The message must name the cause by itself, without help from the file's name or its line.
    told = result.stderr.partition("\n")[0].removeprefix(str(path))
    assert row["the message names"] in told
    if row["expect"] == "error":
        assert (result.exit_code, result.stdout) == (2, "")
        return
    answer = json.loads(result.stdout)
    assert answer["status"] == row["expect"].removesuffix(" or error")
    assert result.exit_code == (answer["status"] != "solved")
    if row["steps"]:
        assert answer["steps"] == int(row["steps"])

"""Other people's mazes, graphs and maps, which live beside the project and may be absent."""

import csv
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def expected(folder):
    """Parameters for a test: each row of a folder's expected.tsv, with its file as `path`."""
    table = DATA / folder / "expected.tsv"
    if not table.exists():
        reason = f"the public data is not in ../shared/data/{folder}"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    with table.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    return [
        pytest.param(row | {"path": table.parent / row["file"]}, id=row["file"]) for row in rows
    ]


def public_file(name):
    if not (DATA / name).exists():
        pytest.skip(f"the public data has no ../shared/data/{name}")
    return DATA / name

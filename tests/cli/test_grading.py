import csv
import io
import re
import shutil
from pathlib import Path

import pytest

from tests.support.cli import run, run_json
from tests.support.processes import write_solver

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("homework")).mkdir()
    write_solver(folder, "def solve(view)", "=1+1.py")
    write_solver(folder, "not Python", "._ann.py")
    shutil.copy(EXAMPLES / "breadth_maze.py", folder / "ann.py")
    return folder


def test_a_class_is_ranked_by_its_gap_and_each_worst_run_is_kept(homework):
    scenarios = "maze/forest", "maze/marsh"
    options = "--solver", homework, "--runs", 1, "--save-each", "worst", "--csv"
    result = run("compare", *scenarios, *options)
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert result.exit_code == 0
    assert [(row["scenario"], row["solver"], row["solved"], row["rank"]) for row in rows] == [
        (scenario, *rest)
        for scenario in scenarios
        for rest in (("'=1+1.py", "0", "2"), ("ann.py", "1", "1"))
    ]
    assert "This is not valid Python" in rows[0]["worst_message"]
    cheapest, cost = run_json("solve", "maze/marsh")["cost"], float(rows[3]["mean_score"])
    assert (float(rows[1]["gap"]), float(rows[3]["best_known"])) == (0, cheapest)
    assert float(rows[3]["gap"]) == pytest.approx(cost / cheapest - 1, abs=1e-6) and cost > cheapest
    assert sorted(path.name for path in Path("worst").iterdir()) == ["1-1.toml", "ann.toml"]
    assert run_json("replay", "worst/ann.toml")["cost"] == cost


def test_alone_a_solver_that_cannot_load_is_bad_input(homework):
    (homework / "ann.py").unlink()
    result = run("compare", "maze/forest", "--solver", homework)
    assert (result.exit_code, result.stdout) == (2, "") and "not valid Python" in result.stderr


def test_a_pack_gets_a_ranking_over_all_its_levels(tmp_path):
    (tmp_path / "pack.toml").write_text('title = "Two"\nlevels = ["b", "a"]')
    for name, grid in ("a", "S9E\\n..."), ("b", "S.E"):
        (tmp_path / f"{name}.toml").write_text(f'game = "maze"\ngrid = "{grid}"')
    arguments = "compare", tmp_path, "--solver", "bfs", "--solver", "a-star", "--runs", 1
    assert [Path(row["scenario"]).stem for row in run_json(*arguments)] == list("bbaa")
    overall = run(*arguments).stdout.partition("Over all 2 scenarios")[2]
    assert re.search(r"1 +a-star +2/2 +0\.0%.*\n2 +bfs +2/2 +75\.0%", overall)


def test_each_game_gets_its_own_solvers_and_winning_snakes_differ_in_steps():
    solvers = "--solver", "cycle", "--solver", "lanes", "--solver", "bfs"
    slow, quick, walker = run_json("compare", "snake/garden", "maze/sun", *solvers, "--runs", 1)
    assert (slow["rank"], quick["rank"], walker["scenario"]) == (2, 1, "maze/sun")
    assert slow["steps_gap"] == pytest.approx(
        slow["mean_steps"] / quick["mean_steps"] - 1, abs=1e-6
    )


def test_a_file_that_cannot_load_is_explained_once_and_one_bar_is_no_chart(homework):
    options = "--solver", homework, "--runs", 1
    assert run("compare", "maze/forest", "maze/sun", *options).stdout.count("not valid Python") == 1
    assert "Mean steps" not in run("compare", "maze/forest", *options).stdout

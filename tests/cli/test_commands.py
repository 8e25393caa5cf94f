import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pyte
import pytest

from hub import __version__
from hub.cli.group import COMMANDS
from hub.games import TITLES
from tests.support.cli import run, run_json

ROOT = Path(__file__).resolve().parents[2]


def test_version_and_help():
    assert run("--version").stdout == f"gamehub {__version__}\n"
    assert all(f"  {name} " in run("--help").stdout for name in COMMANDS)


def test_list_has_every_game_and_outlives_a_bad_file(home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.toml").write_text('game = "maze"\ngrid = "S.E"')
    (home / "scenarios" / "bad.toml").write_text('game = "maze"\ngird = "S.E"')
    result = run("list", "--json")
    rows = {row["name"]: row for row in json.loads(result.stdout)}
    assert {row["game"] for row in rows.values()} == set(TITLES)
    assert (rows["maze/forest"]["title"], rows["mine"]["title"]) == ("Forest", "mine")
    assert "bad.toml:2:1: gird: " in result.stderr
    assert run_json("solve", "mine")["steps"] == 2


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["maze/forest"], 0),
        (["maze/sun", "--solver", "left-hand"], 1),
        (["link/classic"], 0),
        (["map/spring-and-autumn"], 0),
        (["snake/classic", "--solver", "classic"], 1),
    ],
)
def test_a_saved_run_replays_to_the_same_result(arguments, code, tmp_path):
    result = run("solve", *arguments, "--seed", 5, "--save", tmp_path / "run.toml", "--json")
    solved, replayed = json.loads(result.stdout), run_json("replay", tmp_path / "run.toml")
    assert result.exit_code == code
    assert replayed.items() <= solved.items()
    assert {"game", "solver", "seed", "status", "steps", "seconds"} <= replayed.keys()


def test_saves_lists_what_scripts_rely_on_and_replay_finds_it_by_name(home):
    run("solve", "maze/forest", "--save", home / "saves" / "first.toml")
    run("solve", "maze/sun", "--save", home / "saves" / "second.toml")
    latest, earlier = run_json("saves")
    wanted = {
        "game": "maze",
        "title": "Forest",
        "steps": 33,
        "status": "solved",
        "player": "a-star",
    }
    assert wanted.items() <= earlier.items()
    assert {"path", "score", "date"} <= latest.keys()
    assert (run_json("replay", "first")["steps"], run_json("replay", "--last")["steps"]) == (33, 7)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["solve", "maze/forrest"], "maze/forest"),
        (["solve", "maze/forest", "--solver", "astra"], "a-star"),
        (["solve", "maze/forest", "--budget", "nan"], "seconds"),
        (["solve", "maze/forest", "--seed", "9" * 30], "at most"),
        (["solve", "x" * 5000], "no file or scenario"),
        (["replay", "--last"], "no save"),
        (["replay", "nothing"], "nothing"),
        (["replay", ROOT / "scenarios" / "maze" / "sun.toml", "--json"], "gamehub play"),
        (["sovle"], "solve"),
        ([], "gamehub solve"),
        (["play", "maze/forest"], "needs a terminal"),
    ],
)
def test_bad_usage_exits_2_with_the_cure(arguments, named):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr


def test_a_replay_never_replaces_a_scenario(tmp_path):
    (path := tmp_path / "mine.toml").write_text(text := 'game = "maze"\ngrid = "S.E"')
    assert run("solve", path, "--save", path).exit_code == 2
    assert path.read_text() == text


@pytest.mark.parametrize("game", TITLES)
def test_new_prints_a_commented_scenario_that_is_the_same_for_a_seed(game, tmp_path):
    text = run("new", game, "--seed", 8).stdout
    assert text == run("new", game, "--seed", 8).stdout
    assert text.startswith("# ")
    assert tomllib.loads(text)["game"] == game
    (tmp_path / "new.toml").write_text(text, encoding="utf-8")
    assert run("check", tmp_path / "new.toml").exit_code == 0


def test_paths_are_under_the_home(home):
    assert run_json("paths")["saves"] == str(home / "saves")


def test_a_cast_plays_to_the_ending(tmp_path):
    run("solve", "maze/forest", "--save", tmp_path / "run.toml")
    assert run("replay", tmp_path / "run.toml", "--cast", tmp_path / "run.cast").exit_code == 0
    header, *events = map(json.loads, (tmp_path / "run.cast").read_text().splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(data for _time, _kind, data in events))
    times = [time for time, _kind, _data in events]
    assert header["version"] == 2
    assert times == sorted(times)
    assert len(events) > 10
    assert "33 steps" in "".join(screen.display)


def test_a_wheel_finds_its_scenarios_and_saves_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")

    def installed(*arguments):
        command = [sys.executable, "-m", "hub", *arguments, "--json"]
        env = os.environ | {"PYTHONPATH": str(site)}
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=env))

    assert all(row["path"].startswith(str(site)) for row in installed("list"))
    assert installed("solve", "maze/forest")["steps"] == 33
    assert installed("saves", "--examples")[0]["path"].startswith(str(site))
    assert list(site.glob("hub/locale/*/LC_MESSAGES/*.mo"))

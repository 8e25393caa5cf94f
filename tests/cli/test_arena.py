"""`gamehub arena` without the app, with Battlesnakes on loopback."""

import gzip
import socket
import threading

import pytest

from hub.games.arena.battlesnake import request
from hub.storage.saves.folder import SaveFolder
from tests.support.arena import battlesnake, careful_move
from tests.support.cli import run, run_json


def saved(path):
    return SaveFolder(path.parent).load(path)[0]


def test_a_tournament_adds_up_and_follows_its_seed():
    command = "arena", "--bot", "easy", "--bot", "Medium", "--bot", "easy", "--runs", 6, "--seed", 4
    result = run_json(*command)
    assert result == run_json(*command)
    assert result["runs"] == sum(result["wins"]) + result["draws"] == 6
    assert result["bots"] == ["easy", "medium", "easy 2"] and result["wins"][1] >= 3
    assert run(*command).stdout.split("\n")[1].split() == ["medium", str(result["wins"][1])]


def test_a_battlesnake_gets_the_requests_that_a_replay_gives_back(tmp_path, monkeypatch):
    def answer(body):
        return {"move": careful_move(body), "shout": f"turn {body['turn'] // 2} [b]\x1b[2J"}

    path = tmp_path / "round.toml"
    with battlesnake(answer) as snake, battlesnake() as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        bots = "--bot", "easy", "--bot", f"{snake.url}/mine/"
        result = run_json("arena", *bots, "--seed", 2, "--save", path)
    match, steps = saved(path), result["rounds"][0]["steps"]
    paths = ["/mine/", "/mine/start", *["/mine/move"] * steps, "/mine/end"]
    assert [path for path, _body in snake.calls] == paths and not proxy.calls
    assert run_json("replay", path)["steps"] == steps
    assert "127.0.0.1" not in path.read_text() and "\x1b" not in match.state.snakes[2].shout
    for turn, (_path, body) in enumerate(snake.calls[2:]):
        match.timeline.seek(turn)
        assert body == request(match.state, 2)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ({"move": "sideways"}, "bad"),
        ({"move": ["left"]}, "bad"),
        ((200, {}, b"[" * 50_000), "bad"),
        ((200, {}, b'{"move": "down"}' + b" " * 70_000), "bad"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 10**7)), "bad"),
        ((500, {}, b'{"move": "down"}'), "error"),
        ((307, {"Location": "/elsewhere"}, b""), "error"),
        (None, "timeout"),
    ],
    ids=range(8),
)
def test_after_a_bad_answer_a_snake_repeats_its_last_move(tmp_path, reply, fault):
    over, path = threading.Event(), tmp_path / "round.toml"

    def answer(body):
        if body["turn"] in (0, 2):
            return reply or (over.wait(30) and {})
        return {"move": "left" if body["turn"] == 1 else "right"}

    (tmp_path / "a.toml").write_text('game = "arena"\nwrap = true\nfood = 0\nfood_chance = 0')
    with battlesnake(answer) as snake:
        bots = "--bot", snake.url, "--bot", "medium"
        result = run_json("arena", tmp_path / "a.toml", *bots, "--seed", 1, "--save", path)
        over.set()
    assert [turn[0] for turn in saved(path).timeline.moves] == list("ullr")
    assert result["faults"][0][fault] == 2 and result["wins"] == [0, 1]
    assert {path for path, _body in snake.calls} == {"/", "/start", "/move", "/end"}


def test_a_url_that_does_not_answer_is_named():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        result = run("arena", "--bot", url, "--bot", "easy", "--json")
    assert result.exit_code == 2 and url in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--bot", "hrad", "--bot", "easy"], "Did you mean 'hard'"),
        (["--bot", "ftp://127.0.0.1", "--bot", "easy"], "not a Battlesnake's URL"),
        (["--bot", "http://127.0.0.1:99999", "--bot", "easy"], "not a Battlesnake's URL"),
        (["--bot", "easy"], "2 to 8 snakes, not 1"),
        (["--bot", "easy"] * 9, "2 to 8 snakes, not 9"),
        (["snake/classic"], "needs an arena scenario"),
    ],
)
def test_a_wrong_command_says_why(arguments, said):
    result = run("arena", *arguments, "--json")
    assert result.exit_code == 2 and said in result.stderr


@pytest.mark.parametrize("solver", ["mine.py", "cmd:./mine"])
def test_a_solver_given_as_a_bot_is_shown_its_command(solver):
    result = run("arena", "--bot", solver, "--bot", "easy", "--json")
    assert result.exit_code == 2 and "play arena/standard --solver" in result.stderr

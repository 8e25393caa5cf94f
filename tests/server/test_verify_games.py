"""Which games get onto a leaderboard."""

import re

import pytest

from hub.core.match import Match
from hub.guest.library import shipped_scenario
from hub.guest.players import Player, ServerFolders
from hub.server.verify_games import PLACES, new_leaders, replay_path
from hub.storage.files import read_source
from hub.storage.saves.folder import SaveFolder
from hub.storage.saves.reading import read_save
from hub.storage.saves.writing import SaveWriter

ORIGIN = "maze/first-steps"
WAY_OUT = "RRDDLLDDRRRRRRUULLUURRRRRRDDLLDDRRDDR"
ANN = Player.of(b"key", "ann")


@pytest.fixture
def grounds(tmp_path):
    return ServerFolders(tmp_path)


def game(moves=WAY_OUT, **marks):
    match = shipped_scenario(ORIGIN).deal(1)
    match.timeline.extend(list(moves))
    for name, value in marks.items():
        setattr(match, name, value)
    return match


def ranked(grounds, *games, board=()):
    save_folder = SaveFolder(grounds.home(ANN).saves)
    for number, one in enumerate(games):
        text = SaveWriter(one).text() if isinstance(one, Match) else one
        save_folder.write(save_folder.folder / f"{number}.toml", text)
    return list(new_leaders(grounds, ANN, 0, list(board)))


def test_a_players_best_game_ranks_under_the_name_of_their_key(grounds):
    (leader,) = ranked(grounds, game(f"RL{WAY_OUT}"), game(player="bob"))
    replay, _summary = read_save(read_source(replay_path(grounds, leader)))
    assert "".join(replay.timeline.moves) == WAY_OUT
    assert leader.name == replay.player == ANN.name
    assert leader.headlines["en"] == "37 steps"


@pytest.mark.parametrize(
    "marks",
    [{"solver": "bfs"}, {"assisted": True}, {"branched": True}, {"origin": "my/maze/first-steps"}],
)
def test_only_unaided_games_of_shipped_scenarios_rank(grounds, marks):
    assert not ranked(grounds, game(**marks))


def test_an_unfinished_game_does_not_rank(grounds):
    assert not ranked(grounds, game(WAY_OUT[:-1]))


def test_a_result_that_the_moves_do_not_earn_does_not_rank(grounds, caplog):
    merit = re.compile(r"^merit = \[[^]]*\]", re.MULTILINE)
    better = merit.search(SaveWriter(game()).text())[0]
    assert not ranked(grounds, merit.sub(better, SaveWriter(game(f"RL{WAY_OUT}")).text()))
    assert "do not give its result" in caplog.text


def test_a_full_board_takes_only_a_better_game(grounds):
    (slow,) = ranked(grounds, game(f"RL{WAY_OUT}"))
    board = [slow.model_copy(update={"key": str(place)}) for place in range(PLACES)]
    assert not ranked(grounds, game(f"RL{WAY_OUT}"), board=board)
    assert ranked(grounds, game(), board=board)

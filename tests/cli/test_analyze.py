import pytest

from tests.support.cli import run, run_json


def test_a_lost_snake_game_gives_the_trapping_move_and_an_escape():
    result = run_json("replay", "snake-classic-death", "--analyze")
    assert (result["trapped_at"], result["escape"][0], result["status"]) == (1125, "L", "failed")
    assert result["findings"][-1]["kind"] == "blunder"
    assert (
        "Move 1,125 trapped the snake" in run("replay", "snake-classic-death", "--analyze").stdout
    )


@pytest.mark.parametrize(
    ("save", "words"),
    [
        ("maze-sun", "1 wrong turn cost"),
        ("link-greedy-stuck", "After pair 11"),
        ("link-whirlpool", "No pair was a mistake"),
        ("map-united-states", "Every color fits a solution in 4 colors"),
        ("map-history", "History"),
    ],
)
def test_the_other_games_answer_too(save, words):
    result = run("replay", save, "--analyze")
    assert result.exit_code == 0 and words in result.stdout

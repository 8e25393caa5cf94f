from hub.core.run import Run
from hub.storage.saves.export import export
from hub.ui.access import Access
from tests.support.app import playing
from tests.support.explaining import explanation_of
from tests.support.terminal import gamehub


async def test_it_opens_paused_steps_both_ways_and_counts_as_help():
    async with playing("maze/marsh") as hub:
        await hub.press("X")
        await hub.until("The search starts")
        playback = hub.app.screen.playback
        assert not playback.stepper.running
        await hub.press("right")
        await hub.until("Took (1, 7): f = 0 + 24 = 24")
        await hub.press("end")
        await hub.until(lambda: playback.explanation.complete and not playback.is_seeking)
        await hub.press("end", "[")
        await hub.until("is an exit")
        await hub.press("home", "right", "right", "i", "right")
        await hub.until("reached from (1, 7). Learned at step")
        await hub.press(".", ".", "enter")
        assert playback.step == 4
        await hub.press("enter")
        assert playback.step == 3
        await hub.press("escape", "space")
        await hub.until(lambda: playback.step > 3)
        await hub.press("escape", "right")
        assert hub.match.state.steps == 1 and not hub.match.ranks


async def test_a_race_is_explained_side_by_side():
    async with playing("maze/sun") as hub:
        hub.context.open.race(hub.match)
        await hub.press("enter")
        await hub.until("Race")
        await hub.press("right", "X")
        await hub.until("Breadth-first search")
        await hub.press("x", "end")
        await hub.until("Out in 7 steps.")
        assert "a-star" in hub.text and "Breadth-first search" not in hub.text


def test_a_random_solvers_save_is_explained_as_it_was_played(tmp_path):
    match = Access().scenario("map/spring-and-autumn").deal(1)
    unlike = explanation_of(match, "classic")
    Run(match, match.game.solver("classic"), attempt=77).finish()
    export(match, tmp_path / "run.toml")
    unlike.seek(len(unlike))
    assert unlike.match.state.colors != match.state.colors
    with gamehub("replay", tmp_path / "run.toml") as terminal:
        terminal.until("Replay")
        terminal.press("X")
        terminal.until(f"Drew {match.state.colors[0]}")
        terminal.press("right")
        terminal.until("Step  2")
        assert f"Drew {match.state.colors[1]}" in terminal.text

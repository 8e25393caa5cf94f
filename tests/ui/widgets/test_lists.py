import pytest

from tests.support.app import open_hub, playing


@pytest.mark.parametrize(
    ("keys", "row", "opened"),
    [((), "Marsh", "Cheapest"), ("v", "Forest", "Speed"), ("t", "undo", "Press the new key")],
)
async def test_a_double_click_on_a_row_does_what_enter_does(keys, row, opened):
    async with open_hub() as hub:
        await hub.until("Marsh")
        await hub.press(*keys)
        await hub.until(lambda: not keys or "Marsh" not in hub.text)
        await hub.click_on(row, times=2)
        await hub.until(opened)


async def test_a_double_click_in_a_dialog_does_not_confirm_it():
    async with playing("maze/forest") as hub:
        await hub.press("x")
        await hub.until("tremaux")
        lineup = hub.app.screen
        await hub.click_on("tremaux", times=2)
        await hub.pilot.pause()
        assert hub.app.screen is lineup

"""No order of keys, clicks and resizes ends the app. `make soak` runs many more seeds."""

import os
import socket
import subprocess

import pytest
from textual import events
from textual.geometry import Size

from hub.games import TITLES
from hub.ui.access import Access
from hub.ui.app import HubApp
from hub.ui.widgets.plain_text import Menu
from tests.support.app import open_hub, playing
from tests.support.monkey import Monkey, click, press, resize

FIRST, LAST = map(int, os.environ.get("GAMEHUB_SEEDS", "1-1").split("-"))
BURSTS = int(os.environ.get("GAMEHUB_BURSTS", "150"))


class Offline(Access):
    uses_network = False

    def external_editor(self):
        return None


@pytest.fixture(autouse=True)
def confined(monkeypatch, tmp_path):
    """Whatever is pressed, it opens no connection, runs no program and does not quit."""

    def refuse(*arguments, **_options):
        raise AssertionError(f"random input must not reach outside: {arguments}")

    for name in ("bind", "connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setattr(HubApp, "exit", lambda *_: None)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.parametrize("start", ["home", *TITLES])
async def test_random_input(start, seed):
    access = Offline()
    opened = open_hub(access=access) if start == "home" else playing(start, access=access)
    async with opened as hub:
        monkey = Monkey(hub.app, f"{start} {seed}")
        for _ in range(BURSTS):
            await monkey.burst()
        print({kind.__name__: count for kind, count in monkey.seen.items()})


async def test_a_click_on_a_row_that_has_just_gone():
    async with open_hub() as hub:
        await hub.until("Forest")
        await hub.press("t")
        await hub.until("Theme")
        menu = hub.app.screen.query_one(Menu)
        await hub.pilot.pause()
        late = events.Click(menu, 3, 5, 0, 0, 1, False, False, False)
        late.style = hub.app.screen.get_style_at(menu.region.x + 3, menu.region.y + 5)
        assert late.style.meta["option"] == 5
        menu.show(["The only row"])
        menu.post_message(late)
        await hub.pilot.pause()
        assert menu.highlighted == 0


async def test_a_click_that_comes_with_a_turn_to_a_shorter_list():
    async with open_hub(size=(80, 40)) as hub:
        await hub.until("Make one up")
        y = next(y for y, row in enumerate(hub.text.split("\n")) if "Make one up" in row)
        for _tab in range(len(TITLES) + 1):
            press(hub.app, "right")
            click(hub.app, 5, y)
            await hub.pilot.pause()
        assert hub.app.is_running


async def test_a_race_is_not_painted_while_its_layout_lags_behind_the_window():
    async with playing("maze/forest") as hub:
        await hub.press("x", "down", "down", "space", "down", "space", "enter")
        await hub.until("speed")
        race = hub.app.screen
        assert len(race.solvers) == 4
        resize(hub.app, 26, 3)
        await hub.until("too small")
        hub.app._size = Size(80, 24)
        race.redraw()
        assert not str(race.query_one("#track").canvas).strip()

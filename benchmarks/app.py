"""Saves, replays and the terminal: python -m benchmarks.app"""

import os
import random
import select
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hub.core.match import AnyMatch
from hub.core.run import Run
from hub.core.text import Source
from hub.storage.saves.shelf import Shelf
from hub.storage.saves.slot import Slot
from hub.storage.scenarios import read_scenario
from hub.ui.access import Access
from tests.support.terminal import Terminal, gamehub

LONG_RUN = 45_000
WATCHED = 0.15
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("Lianliankan")
Bare().run()
"""
COLORS_256 = {"TERM": "xterm-256color", "COLORTERM": ""}


def long_run() -> AnyMatch:
    text = b'game = "snake"\nwidth = 30\nheight = 30\nlength = 1\nsolid_tail = true'
    match = read_scenario(Source("long.toml", text)).deal(1)
    run = Run(match, match.game.solver("cycle"))
    while match.state.steps < LONG_RUN:
        run.step()
    return match


def milliseconds(work) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def replay_figures(folder: Path) -> list[tuple[str, str]]:
    shelf, match = Shelf(folder), long_run()
    slot = Slot(shelf, match)
    slot.save()
    timeline, chance = match.timeline, random.Random(1)
    autosave = max(milliseconds(slot.snapshot) for _ in range(20))
    opening = milliseconds(lambda: shelf.load(slot.path))
    playing = milliseconds(lambda: match.restarted().timeline.extend(timeline.moves))
    seek = max(milliseconds(lambda: timeline.seek(chance.randrange(LONG_RUN))) for _ in range(500))
    return [
        ("Save of 45,000 steps", f"{slot.path.stat().st_size / 1000:.0f} KB"),
        ("Opening it", f"{opening:.0f} ms ({opening / playing:.1f}x playing its moves)"),
        ("Worst of 500 seeks", f"{seek:.1f} ms ({seek / playing:.2f}x playing its moves)"),
        ("Autosave's hold on the screen, worst of 20", f"{autosave:.1f} ms"),
    ]


def settle(terminal: Terminal) -> None:
    while True:
        before = len(terminal.received)
        terminal.read(1)
        if len(terminal.received) == before:
            return


def bytes_in(terminal: Terminal, seconds: float) -> int:
    before = len(terminal.received)
    terminal.read(seconds)
    return len(terminal.received) - before


def tick_figures(size: tuple[int, int]) -> list[tuple[str, str]]:
    """The autopilot plays, with its plan shown: the costliest way to tick."""

    def steps() -> int:
        terminal.press("p")
        settle(terminal)
        return Access().shelf.saves()[0].summary.steps

    arguments = "play", "snake/classic", "--solver", "lanes", "--seed", 1
    with gamehub(*arguments, size=size, env=COLORS_256) as terminal:
        terminal.until("Speed")
        terminal.read(2)
        first = steps()
        terminal.press("p")
        sent = bytes_in(terminal, 25)
        ticks = steps() - first
        paused = bytes_in(terminal, 3)
    where = "{}x{}".format(*size)
    return [
        (f"Snake tick at 256 colors, {where}, mean of {ticks}", f"{sent / ticks:.0f} bytes"),
        (f"Paused for 3 s, {where}", f"{paused} bytes"),
    ]


def time_to_show(terminal: Terminal, key: str, sign: str) -> float:
    """Output is timed as it arrives and emulated later, since the emulator is slow."""
    terminal.press(key)
    began, arrivals = time.perf_counter(), []
    while (waited := time.perf_counter() - began) < WATCHED:
        if select.select([terminal.fd], [], [], WATCHED - waited)[0]:
            arrivals.append((time.perf_counter() - began, os.read(terminal.fd, 1 << 16)))
    shown = None
    for when, data in arrivals:
        terminal.show(data)
        shown = shown or (sign in terminal.text and when)
    terminal.until(sign)
    return (shown or time.perf_counter() - began) * 1000


def key_latency(busy: bool) -> float:
    """p95 from a speed key to the new speed on screen, the solver flat out or paused."""
    scenario = Path(os.environ["GAMEHUB_HOME"], "big.toml")
    scenario.write_text('game = "snake"\nwidth = 60\nheight = 60\n')
    with gamehub("play", scenario, "--solver", "lanes", "--seed", 1) as terminal:
        terminal.until("Speed")
        terminal.press(*"+" * 11, *([] if busy else ["p"]))
        terminal.until(" max")
        delays, chance = [], random.Random(1)
        for turn in range(120):
            terminal.read(chance.uniform(0.05, 0.15))
            delays.append(time_to_show(terminal, *(("-", " 1000x"), ("+", " max"))[turn % 2]))
    return statistics.quantiles(delays, n=20)[-1]


def first_frame(start) -> float:
    began = time.perf_counter()
    with start() as terminal:
        terminal.until(lambda: b"Lianliankan" in terminal.received)
        return (time.perf_counter() - began) * 1000


def start_figures() -> list[tuple[str, str]]:
    starts = gamehub, lambda: Terminal(sys.executable, "-c", BARE_APP)
    times = [[first_frame(start) for start in starts] for _ in range(11)]
    hub, bare = map(statistics.median, zip(*times, strict=True))
    with gamehub() as terminal:
        terminal.until("Forest")
        settle(terminal)
        idle = bytes_in(terminal, 10)
    return [
        ("First frame, median of 11", f"{hub:.0f} ms ({hub / bare:.2f}x a bare Textual app's)"),
        ("Home, idle for 10 s", f"{idle} bytes"),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GAMEHUB_HOME=home, TERM="xterm-256color", LANG="C.UTF-8")
        rows = start_figures() + replay_figures(Path(home, "long"))
        rows += tick_figures((80, 24)) + tick_figures((120, 40))
        busy, calm = key_latency(busy=True), key_latency(busy=False)
        ratio = f"{busy:.0f} ms ({busy / calm:.2f}x the {calm:.0f} ms with it paused)"
        rows.append(("Key to screen, p95 of 120, solver flat out", ratio))
    print("| What | Measured |\n|---|---|")
    for what, measured in rows:
        print(f"| {what} | {measured} |")


if __name__ == "__main__":
    main()

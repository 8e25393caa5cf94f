"""Bytes sent to the terminal, beside nsnake if it is installed: python -m benchmarks terminal"""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle

from benchmarks.app import COLORS_256, settle
from hub.ui.access import Access
from tests.support.terminal import Terminal, gamehub

STEPS = 60
PAUSE_BETWEEN_UPDATES = 0.008


def first_screen(*arguments: str) -> int:
    with gamehub(*arguments, env=COLORS_256) as terminal:
        terminal.until("help")
        settle(terminal)
        return len(terminal.received)


def persons_step(level: str) -> float:
    """A person steers round a square, two steps a side."""
    with gamehub("play", level, "--seed", 1, env=COLORS_256) as terminal:
        terminal.until("Steer to start")
        terminal.press("right")
        terminal.until(lambda: "Steer to start" not in terminal.text)
        period = 1 / Access().scenario(level).scenario.speed
        before = len(terminal.received)
        for _side, key in zip(range(STEPS // 2), cycle(["down", "left", "up", "right"])):
            terminal.press(key)
            for _step in range(2):
                terminal.read_some(10)
                terminal.read(period / 3)
        sent = len(terminal.received) - before
        terminal.press("p")
        settle(terminal)
    return sent / (Access().save_folder.saves()[0].summary.steps - 1)


def nsnake_figures(program: str, home: str) -> tuple[int, float]:
    """Its first screen, and a step as it runs straight on. It draws its head as @."""

    def head() -> int:
        return terminal.text.find("@")

    with Terminal(program, env=COLORS_256 | {"HOME": home}) as terminal:
        terminal.until("Arcade")
        terminal.read(0.5)
        first = len(terminal.received)
        terminal.press("enter")
        terminal.until("Score")
        terminal.read(1)
        before = len(terminal.received)
        for _step in range(8):
            place = head()
            terminal.until(lambda was=place: head() != was)
        return first, (len(terminal.received) - before) / 8


def carving() -> tuple[int, int]:
    """All the bytes of a maze as it is carved, and the largest update after its first frame."""
    with gamehub("play", "maze/fresh", size=(120, 40), env={"COLORTERM": "truecolor"}) as terminal:
        terminal.until("skip")
        terminal.read(0.2)
        updates, last = [0], time.monotonic()
        while "skip" in terminal.text:
            before = len(terminal.received)
            terminal.read_some(1)
            if time.monotonic() - last > PAUSE_BETWEEN_UPDATES:
                updates.append(0)
            updates[-1], last = updates[-1] + len(terminal.received) - before, time.monotonic()
        return len(terminal.received), max(updates)


def rows(home: str) -> Iterator[tuple[str, float, float | None]]:
    program = shutil.which("nsnake") or shutil.which("nsnake", path="/usr/games")
    first, step = nsnake_figures(program, home) if program else (None, None)
    yield "First screen: Home", first_screen(), first
    for level in ("snake/classic", "snake/sprint"):
        yield f"First screen: `{level}`", first_screen("play", level), first
    for level in ("snake/classic", "snake/odd-one-out", "snake/garden"):
        yield f"A step of a person's snake: `{level}`", persons_step(level), step
    whole, largest = carving()
    yield "Opening `maze/fresh` as it is carved, 120x40, true color", whole, None
    yield "Its largest update while it is carved", largest, None


def main() -> None:
    print("| At 80x24 and 256 colors, unless said | Bytes | Times nsnake's |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GAMEHUB_HOME=home, TERM="xterm-256color", LANG="C.UTF-8")
        for what, ours, peer in rows(home):
            beside = f"{ours / peer:.1f} ({peer:,.0f})" if peer else ""
            print(f"| {what} | {ours:,.0f} | {beside} |", flush=True)


if __name__ == "__main__":
    main()

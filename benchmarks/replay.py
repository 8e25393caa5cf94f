"""How long it takes to say why a snake died, and what exports cost."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageSequence

from hub.core.match import Match
from hub.core.run import Run
from hub.core.solver import finish
from hub.games.snake.game import GAME
from hub.solving.analyzing import analyze
from hub.storage.saves.export import export


def played(solver, seed, side, from_length=0):
    scenario = GAME.scenario_type.read({"game": "snake", "width": side, "height": side})
    match = Match.deal(GAME, scenario, seed)
    grown = Run(match, GAME.solver("cycle"))
    while len(match.state.body) < from_length:
        grown.step()
    grown.close()
    Run(match, GAME.solver(solver)).finish()
    return match


def why_it_died(games=20):
    print("| 20x20, lost by | Games | Decided | Median | Slowest | Steps before the end |")
    print("|---|---|---|---|---|---|")
    for solver, length in (("greedy", 0), ("classic", 0), ("greedy", 150)):
        seconds, gaps = [], []
        for seed in range(games):
            match = played(solver, seed, 20, length)
            began = time.process_time()
            trapped_at = finish(analyze(match)).facts["trapped_at"]
            seconds.append(time.process_time() - began)
            gaps += [len(match.timeline.moves) - trapped_at] if trapped_at else []
        times = f"{statistics.median(seconds):.3f} s | {max(seconds):.2f} s"
        name = f"{solver}, from {length or 3} cells"
        print(f"| {name} | {games} | {len(gaps)} | {times} | {min(gaps)} to {max(gaps)} |")


def circling(moves):
    """A snake of one cell that goes round and round beside its apple."""
    scenario = GAME.scenario_type.read({"game": "snake", "grid": "S..\n...\n..*", "length": 1})
    match = Match.deal(GAME, scenario, 1)
    match.timeline.extend("RDLU" * (moves // 4))
    return match


def exports(folder):
    print("\n| Export | Moves | Size | CPU | Peak memory |\n|---|---|---|---|---|")
    full = played("lanes", 1, 10)
    cases = [("Full 10x10 snake", full, kind) for kind in ("gif", "html")]
    for name, match, kind in (*cases, ("A long game", circling(2_000_000), "gif")):
        save, path = folder / "run.toml", folder / f"{name}.{kind}"
        export(match, save)
        command = [sys.executable, "-m", "hub", "replay", save, "--export", path]
        _pid, _status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        size, cpu = path.stat().st_size / 1e6, usage.ru_utime + usage.ru_stime
        figures = f"{size:.2f} MB | {cpu:.1f} s | {usage.ru_maxrss / 1024:.0f} MB"
        print(f"| {name}, {kind} | {len(match.timeline.moves):,} | {figures} |", flush=True)
    ours, theirs = folder / "Full 10x10 snake.gif", folder / "pillow.gif"
    first, *rest = (frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(ours)))
    first.save(theirs, save_all=True, append_images=rest)
    ratio = ours.stat().st_size / theirs.stat().st_size
    print(f"\nThe snake's GIF is {ratio:.2f} times the size of Pillow's own for the same frames.")


if __name__ == "__main__":
    why_it_died()
    with tempfile.TemporaryDirectory() as scratch:
        exports(Path(scratch))

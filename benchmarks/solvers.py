"""Moves a second for users' solvers, and steps a second in Gymnasium. It takes about 30 s.

python -m benchmarks.solvers [--against FOLDER]

FOLDER is a checkout of another version, whose speed with the same Python file is shown too.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
REPEATS = 3
GYM_STEPS = 100_000

# The cycle of examples/round_snake.py, so that every solver makes the same moves.
PYTHON = """
import json, sys
for line in sys.stdin:
    told = json.loads(line)
    if told["type"] == "start":
        width, height = told["width"], told["height"]
    elif told["type"] == "turn":
        (x, y), moves = told["head"], told["legal_moves"]
        move = ("U" if y else "R") if x == 0 else ("R" if x < width - 1 else "D") if y % 2 == 0 \\
            else "L" if x > 1 or y == height - 1 else "D"
        print(move if move in moves else moves[0], flush=True)
"""
C = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    static char line[1 << 20];
    int width = 0, height = 0, x, y;
    while (fgets(line, sizeof line, stdin)) {
        char *size = strstr(line, "\"width\""), *head = strstr(line, "\"head\"");
        if (size) sscanf(size, "\"width\": %d, \"height\": %d", &width, &height);
        if (!head) continue;
        sscanf(head, "\"head\": [%d, %d]", &x, &y);
        char move = x == 0 ? (y ? 'U' : 'R') : y % 2 == 0 ? (x < width - 1 ? 'R' : 'D')
            : x > 1 || y == height - 1 ? 'L' : 'D';
        char *legal = strstr(head, "\"legal_moves\"");
        printf("%c\n", strchr(legal, move) ? move : *strpbrk(legal, "UDLR"));
        fflush(stdout);
    }
}
"""


def whole_run(checkout: Path, solver: str) -> tuple[int, float]:
    """The moves of a won game of snake/classic, and the CPU seconds of all its processes."""
    command = [sys.executable, "-m", "hub", "solve", "snake/classic", "--seed", "1", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    env = os.environ | {"PYTHONPATH": str(checkout)}
    output = subprocess.check_output([*command, "--solver", solver], cwd=checkout, env=env)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(output)["steps"], sum(after[:2]) - sum(before[:2])


def solvers(folder: Path, against: Path | None) -> None:
    file = str(ROOT / "examples" / "round_snake.py")
    contenders = {"Python file": (ROOT, file)}
    if against:
        contenders["Python file, in the other version"] = against.absolute(), file
    (folder / "cycle.py").write_text(PYTHON)
    contenders["cmd: in Python"] = ROOT, f"cmd:{sys.executable} {folder / 'cycle.py'}"
    if shutil.which("cc"):
        (folder / "cycle.c").write_text(C)
        subprocess.check_call(["cc", "-O2", "cycle.c", "-o", "cycle"], cwd=folder)
        contenders["cmd: in C"] = ROOT, f"cmd:{folder / 'cycle'}"
    print("| Solver | Moves | Moves a CPU second |\n|---|---|---|")
    for name, (checkout, solver) in contenders.items():
        repeats = 1 if solver.startswith("cmd:") else REPEATS
        moves, seconds = min(whole_run(checkout, solver) for _ in range(repeats))
        print(f"| {name} | {moves:,} | {moves / seconds:,.0f} |", flush=True)


def steps_a_second(env) -> float:
    actions = random.Random(1).choices(range(4), k=GYM_STEPS)
    env.reset(seed=1)
    began = time.process_time()
    for action in actions:
        _grid, _reward, ended, cut_short, _info = env.step(action)
        if ended or cut_short:
            env.reset()
    return GYM_STEPS / (time.process_time() - began)


def environments(folder: Path) -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from gymnasium import make

    print("\n| Steps a CPU second | gamehub | gymnasium-snake-game | Ratio |\n|---|---|---|---|")
    for side in (10, 16):
        scenario = folder / f"{side}.toml"
        scenario.write_text(f'game = "snake"\nwidth = {side}\nheight = {side}\nlength = 5\n')
        pair = (
            make("hub.gym:gamehub/Snake-v0", scenario=scenario),
            make("gymnasium_snake_game:Snake-v1", width=side, height=side),
        )
        rounds = [list(map(steps_a_second, pair)) for _ in range(REPEATS)]
        ours, theirs = map(max, zip(*rounds, strict=True))
        print(f"| {side}x{side} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    against = parser.parse_args().against
    with tempfile.TemporaryDirectory() as folder:
        solvers(Path(folder), against)
        environments(Path(folder))


if __name__ == "__main__":
    main()

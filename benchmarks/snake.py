"""How many steps and how much time Snake's autopilots need.

    python -m benchmarks.snake [--quick]

The full run takes about 13 minutes of CPU, and the quick one about a minute.
"""

import argparse
import statistics
import time
from typing import NamedTuple

from hub.core.match import Match
from hub.core.run import Run
from hub.core.state import Move, Status
from hub.games.snake.game import GAME

FIRST_SEED = 1_000_000
"""Tuning used seeds below 1,000."""
QUOTED = {10: 1_034, 20: 11_362, 30: 47_855}
"""The best mean of github.com/twanvl/snake."""


class Game(NamedTuple):
    won: bool
    steps: int
    apples: int
    seconds: float
    longest_wait: float
    """The most CPU time between two moves."""


def play(solver: str, side: int, seed: int, time_moves: bool = False) -> Game:
    keys = {"game": "snake", "width": side, "height": side, "length": 1, "solid_tail": True}
    began = time.process_time()
    match = Match.deal(GAME, GAME.scenario_type.read(keys), seed)
    run = Run(match, GAME.solver(solver))
    longest, moved = 0.0, time.process_time()
    while time_moves and not run.done:
        if isinstance(run.step(), Move):
            longest = max(longest, -moved + (moved := time.process_time()))
    run.finish()
    state, seconds = match.state, time.process_time() - began
    return Game(match.status is Status.SOLVED, state.steps, state.score, seconds, longest)


def series(solver: str, side: int, count: int) -> list[Game]:
    return [play(solver, side, FIRST_SEED + index) for index in range(count)]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def mean_steps(games: list[Game]) -> str:
    steps = [game.steps for game in games]
    if len(steps) < 2:
        return f"{steps[0]:,}" if steps else "-"
    error = statistics.stdev(steps) / len(steps) ** 0.5
    return f"{statistics.mean(steps):,.0f} ± {error:,.0f}"


def record(boards: dict[int, int]) -> None:
    """`boards` gives the number of games for each side."""
    header("Board", "Games", "Lost", "Mean steps", "twanvl/snake (quoted)", "CPU a game")
    for side, count in boards.items():
        games = series("lanes", side, count)
        seconds = statistics.mean(game.seconds for game in games)
        row(
            f"{side}x{side}",
            f"{count:,}",
            sum(not game.won for game in games),
            mean_steps(games),
            f"{QUOTED[side]:,}",
            f"{seconds:.2f} s",
        )


def ladder(count: int) -> None:
    header("Solver on 10x10", "Games", "Won", "Mean apples of 99", "Mean steps of a win")
    for solver in reversed(GAME.solvers):
        games = series(solver.name, 10, count)
        wins = [game for game in games if game.won]
        apples = statistics.mean(game.apples for game in games)
        row(f"`{solver.name}`", count, len(wins), f"{apples:.1f}", mean_steps(wins))


def large(side: int) -> None:
    header("Board", "Won", "Steps", "CPU", "CPU an apple", "Longest wait for a move")
    game = play("lanes", side, FIRST_SEED, time_moves=True)
    row(
        f"{side}x{side}",
        "yes" if game.won else "no",
        f"{game.steps:,}",
        f"{game.seconds:.0f} s",
        f"{1000 * game.seconds / game.apples:.0f} ms",
        f"{1000 * game.longest_wait:.0f} ms",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="play only a few games")
    if parser.parse_args().quick:
        record({10: 50, 20: 3, 30: 1})
        ladder(10)
        large(40)
    else:
        record({10: 1000, 20: 100, 30: 30})
        ladder(100)
        large(100)


if __name__ == "__main__":
    main()

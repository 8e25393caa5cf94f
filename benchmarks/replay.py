"""How long it takes to say why a snake died, and what exports cost."""

import statistics
import time

from hub.core.match import Match
from hub.core.run import Run
from hub.core.solver import finish
from hub.games.snake.game import GAME
from hub.solving.analyzing import analyze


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


if __name__ == "__main__":
    why_it_died()

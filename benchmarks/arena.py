"""The arena: eight SSH players in one round, and the hard bot in duels.

Run as `python -m benchmarks.arena [--seconds S] [--duels N]`. Needs Linux and OpenSSH's client.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from statistics import mean, quantiles

import psutil
import pyte

from benchmarks.server import Client, cpu_seconds, pump, until
from hub.core.seats import Reply
from hub.core.solver import finish
from hub.games.arena.battlesnake import MOVES, request
from hub.games.arena.game import GAME
from tests.support.arena import careful_move

PLAYERS, PERIOD = 8, 1 / 5


class Player(Client):
    """Turns right at each frame, and so circles on the spot. It notes when each byte came."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.arrivals, self.steers = [], False
        self._keys, self._steered = cycle(b"wdsa"), 0.0

    def read(self):
        before = len(self.received)
        super().read()
        now = time.monotonic()
        self.arrivals.append((now, bytes(self.received[before:])))
        if self.steers and now - self._steered > PERIOD / 2:
            self._steered = now
            self.send(bytes([next(self._keys)]))

    def turns(self):
        """When each turn of the first round was first on the screen."""
        screen, shown = pyte.Screen(80, 24), {}
        stream = pyte.ByteStream(screen)
        for when, data in self.arrivals:
            stream.feed(data)
            top = "".join(screen.buffer[y][x].data for y in range(3) for x in range(58, 80))
            if "Round 2" in top:
                break
            if turn := re.search(r"Turn +(\d+)", top):
                shown.setdefault(int(turn[1]), when)
        return shown


def over_ssh(folder, seconds):
    command = [sys.executable, "-m", "hub", "serve", "--listen", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"GAMEHUB_HOME": str(folder), "LANGUAGE": "en"}
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        server = psutil.Popen(command, stdout=subprocess.PIPE, stderr=log, env=environment)
        stack.callback(server.wait)
        stack.callback(server.terminate)
        port, players = server.stdout.readline().split()[-2].decode(), []
        for number in range(PLAYERS):
            players.append(player := Player(folder, port, f"player{number}"))
            stack.callback(player.close)
            until(players, player, b"First steps")
        pump(players, 1)
        pressed = time.monotonic()
        for player in players:
            player.send(b"A")
            player.steers = True
        pump(players, 3)
        family = [server, *server.children(recursive=True)]
        began, cpu = time.monotonic(), cpu_seconds(family)
        pump(players, seconds)
        cpu = (cpu_seconds(family) - cpu) / seconds
        for player in players:
            player.steers = False
        pump(players, 2 * PERIOD)
    shown = [player.turns() for player in players]
    # The clock is the straight line through the earliest arrival of any turn at any player.
    origin = min(when - turn * PERIOD for one in shown for turn, when in one.items() if turn)
    turns = range(1, max(map(max, shown)) - 1)
    late = [one.get(turn, 1e9) - origin - turn * PERIOD for one in shown for turn in turns]
    ended = min(began + seconds, origin + turns[-1] * PERIOD)
    rates = [
        sum(len(data) for when, data in player.arrivals if began < when <= ended) / (ended - began)
        for player in players
    ]
    first_turn = max(min(when for turn, when in one.items() if turn) for one in shown)
    return {
        "Turns on the screen within half a turn of their time": (
            f"{mean(one <= PERIOD / 2 for one in late):.1%} of {len(late):,}"
        ),
        "Lateness, median and 99th percentile": "{:.0f} ms, {:.0f} ms".format(
            *(1000 * min(quantiles(late, n=100)[at], 99) for at in (49, 98))
        ),
        "Output, worst player": f"{max(rates) / 1000:.1f} kB/s",
        "CPU of the whole server": f"{cpu:.0%} of a core",
        "From the key to the first turn, worst player": f"{first_turn - pressed:.1f} s",
    }


def duels(count):
    """Against a snake that shares no code with the hub, on the standard board."""
    wins, times = 0, []
    for seed in range(count):
        state = GAME.match({"game": "arena"}, seed, ["hard", "careful"]).state
        while not state.outcome:
            began = time.process_time()
            move = finish(GAME.think("hard", state, 1))
            times.append(1000 * (time.process_time() - began))
            answer = MOVES[careful_move(request(state, 2))]
            state.apply(GAME.turn(state, {1: Reply(move), 2: Reply(answer)}))
        wins += state.winner == 1
    return {
        "Duels that `hard` wins": f"{wins} of {count}",
        "Its CPU time for a move, mean and longest": f"{mean(times):.0f} ms, {max(times):.0f} ms",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--duels", type=int, default=20)
    options, load, figures = parser.parse_args(), os.getloadavg()[0], {}
    if options.seconds:
        with tempfile.TemporaryDirectory() as folder:
            figures |= over_ssh(Path(folder), options.seconds)
    if options.duels:
        figures |= duels(options.duels)
    print(f"At a load of {load:.1f} beforehand.\n\n| Figure | Measured |\n|---|---|")
    for name, value in figures.items():
        print(f"| {name} | {value} |")


if __name__ == "__main__":
    main()

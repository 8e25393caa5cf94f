"""Tabular Q-learning on Snake. It prints its progress, and saves its best game as a replay.

python examples/library/learn_snake.py [ROUNDS]
"""

import random
import sys
from collections import defaultdict

import gymnasium
import numpy as np

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)  # rows and columns, for up, down, left and right
FLOOR, HEAD, APPLE = 0, 3, 4
EPISODES, RATE, DISCOUNT = 200, 0.1, 0.9


def senses(grid):
    """All that the learner knows: which sides are deadly, and which way the apple lies."""
    height, width = grid.shape
    cells = grid.tobytes()
    (y, x), apple = divmod(cells.find(HEAD), width), divmod(cells.find(APPLE), width)
    safe = (
        0 <= y + dy < height and 0 <= x + dx < width and grid[y + dy, x + dx] in (FLOOR, APPLE)
        for dy, dx in STEPS
    )
    return *safe, np.sign(apple[0] - y), np.sign(apple[1] - x)


def episode(env, values, exploring):
    state, over = senses(env.reset()[0]), False
    while not over:
        row = values[state]
        action = random.randrange(4) if random.random() < exploring else row.index(max(row))
        grid, reward, ended, cut_short, info = env.step(action)
        state, over = senses(grid), ended or cut_short
        future = 0 if ended else DISCOUNT * max(values[state])
        row[action] += RATE * (reward + future - row[action])
    return info["score"]


def main(rounds=10):
    env = gymnasium.make("hub.gym:gamehub/Snake-v0", scenario="snake/garden")
    env.reset(seed=1)
    random.seed(1)
    values, best = defaultdict(lambda: [0.0] * 4), 0
    for number in range(rounds):
        scores = []
        for _episode in range(EPISODES):
            scores.append(episode(env, values, exploring=0.4**number))
            if scores[-1] > best:
                best = scores[-1]
                env.unwrapped.save("learned.toml")
        mean = sum(scores) / EPISODES
        print(f"{(number + 1) * EPISODES:5} games {mean:5.1f} apples {'#' * round(2 * mean)}")
    print(f"Watch its best game, of {best} apples: gamehub replay learned.toml")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""A flood-fill mouse for the mms protocol: it searches, returns, and then runs fast.

gamehub play maze/micromouse --solver "mms:python3 examples/programs/mouse.py"
"""

import sys
from itertools import groupby

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)  # north, east, south, west


def tell(*words):
    print(*words, flush=True)


def ask(*words):
    tell(*words)
    return input()


def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


class Mouse:
    def __init__(self):
        width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
        self.cells = {(x, y) for x in range(width) for y in range(height)}
        xs, ys = ((width - 1) // 2, width // 2), ((height - 1) // 2, height // 2)
        self.center = {(x, y) for x in xs for y in ys}
        self.at, self.heading, self.walls, self.seen = (0, 0), 0, set(), set()

    def sense(self):
        self.seen.add(self.at)
        for turn, question in enumerate(("wallFront", "wallRight", "wallBack", "wallLeft")):
            side = (self.heading + turn) % 4
            if ask(question) == "true":
                self.walls |= {(self.at, side), (beside(self.at, side), (side + 2) % 4)}
                tell("setWall", *self.at, "nesw"[side])

    def route(self, goals, within):
        """The sides to leave by, on a shortest way over the walls that are known."""
        distance, queue = dict.fromkeys(goals, 0), list(goals)
        for cell in queue:
            tell("setText", *cell, distance[cell])
            for side in range(4):
                near = beside(cell, side)
                if near in within and near not in distance and (cell, side) not in self.walls:
                    distance[near] = distance[cell] + 1
                    queue.append(near)
        if self.at not in distance:
            sys.exit("There is no way there.")
        cell = self.at
        while distance[cell]:
            open_sides = (side for side in range(4) if (cell, side) not in self.walls)
            side = min(open_sides, key=lambda side: distance.get(beside(cell, side), 1e9))
            cell = beside(cell, side)
            yield side

    def go(self, side, cells, color):
        for turn in ([], ["Right"], ["Right"] * 2, ["Left"])[(side - self.heading) % 4]:
            ask(f"turn{turn}")
        ask("moveForward", cells)
        self.heading = side
        for _cell in range(cells):
            self.at = beside(self.at, side)
            tell("setColor", *self.at, color)

    def search(self, goals, color):
        self.sense()
        while self.at not in goals:
            self.go(next(self.route(goals, self.cells)), 1, color)
            self.sense()


mouse = Mouse()
print("Searching", file=sys.stderr)
mouse.search(mouse.center, "B")
print("Returning", file=sys.stderr)
mouse.search({(0, 0)}, "C")
print("Running fast", file=sys.stderr)
for side, straight in groupby(list(mouse.route(mouse.center & mouse.seen, mouse.seen))):
    mouse.go(side, len(list(straight)), "g")
print("Score:", ask("getStat", "score"), file=sys.stderr)

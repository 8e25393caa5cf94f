"""Snake's `Game`: dealing, results, records and new scenarios."""

from collections.abc import Mapping, Sequence
from typing import Any

from hub.core.game import Appraisal, Game
from hub.core.i18n import N_
from hub.core.par import STEP_COUNT, Par
from hub.core.solver import Work
from hub.core.state import Move, Status
from hub.games.snake.appraise import appraise
from hub.games.snake.invent import OPTIONS, invent
from hub.games.snake.par import APPLES, direct_steps, par_of
from hub.games.snake.rules import SnakeState
from hub.games.snake.scenario import SnakeScenario
from hub.games.snake.solvers.registry import SOLVERS

TEMPLATE = '''\
game = "snake"
title = "My snake level"
description = "Fill the board."

length = 3  # at the start
speed = 8   # steps a second
# true: opposite edges are joined
wrap = false
# true: the cell that the tail is
# leaving is fatal too
solid_tail = false

# Modes, which all mix. Remove a # to
# try one.
# apples = 3      # at once
# goal = 25       # so many apples win
# portals = true  # apples in pairs
# bricks = true   # meals leave walls
# reverse = true  # meals swap its ends
# poison = 2      # fatal fruit
# speed_up = 0.2  # for each apple

# One character is one cell:
#   #  wall   .  floor   S  the head
#   *  an apple: makes it a puzzle
# 2x2 walls on even rows and columns,
# as here, leave a level winnable.
# For an open board, delete the grid
# and give a width and a height.
grid = """
................
................
..##........##..
..##........##..
................
......S.........
..##........##..
..##........##..
................
................
"""
'''


class Snake(Game[SnakeScenario, SnakeState]):
    name = "snake"
    scenario_type = SnakeScenario
    rules = N_(
        "Steer the snake to the apple. Each apple makes it one cell longer, and the next falls on "
        "a free cell. Hitting a wall, the edge or the snake's own body ends the game. "
        "Fill the whole board to win, or reach the level's goal. Poison is fatal, and paired "
        "apples are portals. In a puzzle the snake moves only on a key: eat every apple in few "
        "steps."
    )
    template = TEMPLATE
    solvers = SOLVERS
    labels = {"steps": N_("Steps"), "score": N_("Apples"), "length": N_("Length")}
    options = OPTIONS

    def deal(self, scenario: SnakeScenario, seed: int) -> SnakeScenario:
        board = scenario.board
        tail = board.moves(scenario.body)
        return scenario.model_copy(
            update={"width": board.width, "height": board.height, "tail": tail}
        )

    def start(self, dealt: SnakeScenario, seed: int) -> SnakeState:
        return SnakeState(dealt.board, dealt.body, dealt.solid_tail, seed, dealt.modes)

    def draws_chance(self, scenario: SnakeScenario) -> bool:
        return not scenario.placed

    def report(self, start: SnakeState, end: SnakeState, moves: Sequence[Move]) -> dict[str, Any]:
        points = start.board.points
        return {
            "moves": "".join(moves),
            "body": [list(points[cell]) for cell in start.body],
            "apples": [list(points[cell]) for cell in end.fallen],
            "length": len(end.body),
        }

    def headline(self, state: SnakeState) -> str:
        if state.outcome and state.outcome.status is Status.SOLVED:
            return STEP_COUNT.text(state.steps)
        return APPLES.text(state.score)

    def merit(self, state: SnakeState) -> tuple[int, ...] | None:
        counts = state.score and (not state.modes.puzzle or (state.outcome and not state.crash))
        return (state.score, -state.steps) if counts else None

    def direct_steps(self, start: SnakeState, moves: Sequence[Move]) -> int | None:
        return None if start.modes.puzzle else direct_steps(start, moves)

    def par(self, dealt: SnakeScenario, seed: int) -> Work[Par | None]:
        return par_of(dealt, self.start(dealt, seed))

    def appraise(self, dealt: SnakeScenario, seed: int) -> Work[Appraisal]:
        return appraise(self.start(dealt, seed))

    def invent(self, seed: int, options: Mapping[str, str]) -> SnakeScenario:
        return invent(seed, options)


GAME = Snake()

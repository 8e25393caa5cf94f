"""The autopilots, from the best to the traditional one."""

from hub.core.i18n import N_
from hub.core.solver import Solver
from hub.games.snake.solvers import classic, greedy, tail_chaser

SOLVERS = (
    Solver(
        "tail-chaser",
        N_(
            "Takes the shortest way only if it can reach its tail afterwards. Nearly fills a board."
        ),
        tail_chaser.solve,
    ),
    Solver(
        "greedy",
        N_("Takes the shortest way to each apple, and is trapped once it has grown."),
        greedy.solve,
    ),
    Solver(
        "classic",
        N_("Scores the four directions by what is next to them. In the end it walls itself in."),
        classic.solve,
    ),
)

"""Solvers for the whole board. `link_searches` holds the searches for a single link."""

from hub.core.i18n import N_
from hub.core.solver import Solver
from hub.games.link.solvers import backtrack, greedy

SOLVERS = (
    Solver(
        "backtrack",
        N_("Plays the whole board in its head first. Given time, it wins or proves no win exists."),
        backtrack.solve,
        explains=True,
    ),
    Solver(
        "greedy",
        N_("Clears the nearest pair and never looks ahead, so it often gets stuck."),
        greedy.solve,
        explains=True,
    ),
)

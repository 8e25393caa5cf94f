"""The maze solvers, the default first."""

from hub.core.i18n import N_
from hub.core.solver import Solver
from hub.games.maze.solvers import breadth, cheapest, depth, flood, walls

SOLVERS = (
    Solver(
        "a-star",
        N_("Tries first what looks nearest the exit. Always the cheapest route."),
        cheapest.a_star,
    ),
    Solver(
        "bfs",
        N_("Spreads ring by ring. Always the fewest steps, but blind to costs."),
        breadth.bfs,
    ),
    Solver(
        "bidirectional",
        N_("Spreads from both ends until they meet. Always the fewest steps."),
        breadth.bidirectional,
    ),
    Solver(
        "dijkstra",
        N_("Spreads where it is cheapest so far. Always the cheapest route."),
        cheapest.dijkstra,
    ),
    Solver(
        "water",
        N_("Runs down one branch, and backs out of dead ends. Not always shortest."),
        depth.water,
    ),
    Solver(
        "left-hand",
        N_("Keeps its left hand on the wall. Not shortest, and may circle."),
        walls.left_hand,
    ),
    Solver(
        "right-hand",
        N_("Keeps its right hand on the wall. Not shortest, and may circle."),
        walls.right_hand,
    ),
    Solver(
        "pledge",
        N_("Counts its turns to leave islands. Not shortest; may miss an inner exit."),
        walls.pledge,
    ),
    Solver(
        "tremaux",
        N_("Chalks each passage it walks. Always finds a way, seldom the shortest."),
        depth.tremaux,
    ),
    Solver(
        "dead-end",
        N_("Fills in dead ends, then searches the rest. Always the fewest steps."),
        breadth.dead_end,
    ),
    Solver(
        "flood-fill",
        N_("A robot that learns walls as it meets them. Always finds a way; not shortest."),
        flood.flood_fill,
    ),
)

"""The maze solvers, the default first."""

from hub.core.i18n import N_
from hub.core.solver import Solver
from hub.games.maze.solvers import a_star, breadth_first, depth_first, flood_fill, wall_follower

SOLVERS = (
    Solver(
        "a-star",
        N_("Tries first what looks nearest the exit. Always the cheapest route."),
        a_star.a_star,
    ),
    Solver(
        "bfs",
        N_("Spreads ring by ring. Always the fewest steps, but blind to costs."),
        breadth_first.bfs,
    ),
    Solver(
        "bidirectional",
        N_("Spreads from both ends until they meet. Always the fewest steps."),
        breadth_first.bidirectional,
    ),
    Solver(
        "dijkstra",
        N_("Spreads where it is cheapest so far. Always the cheapest route."),
        a_star.dijkstra,
    ),
    Solver(
        "water",
        N_("Runs down one branch, and backs out of dead ends. Not always shortest."),
        depth_first.water,
    ),
    Solver(
        "left-hand",
        N_("Keeps its left hand on the wall. Not shortest, and may circle."),
        wall_follower.left_hand,
    ),
    Solver(
        "right-hand",
        N_("Keeps its right hand on the wall. Not shortest, and may circle."),
        wall_follower.right_hand,
    ),
    Solver(
        "pledge",
        N_("Counts its turns to leave islands. Not shortest; may miss an inner exit."),
        wall_follower.pledge,
    ),
    Solver(
        "tremaux",
        N_("Chalks each passage it walks. Always finds a way, seldom the shortest."),
        depth_first.tremaux,
    ),
    Solver(
        "dead-end",
        N_("Fills in dead ends, then searches the rest. Always the fewest steps."),
        breadth_first.dead_end,
    ),
    Solver(
        "flood-fill",
        N_("A robot that learns walls as it meets them. Always finds a way; not shortest."),
        flood_fill.flood_fill,
    ),
)

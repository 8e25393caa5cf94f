"""The `Game` for Lianliankan."""

from collections.abc import Mapping, Sequence
from typing import Any

from hub.core.chance import stream
from hub.core.durations import clock
from hub.core.game import Appraisal, Game, Option
from hub.core.geometry import parse_pair
from hub.core.i18n import N_, _, ngettext
from hub.core.par import Par
from hub.core.solver import Work
from hub.core.state import TICK, Move, Outcome, Status
from hub.games.link import generate
from hub.games.link.gravity import GRAVITIES
from hub.games.link.moves import MISS, points
from hub.games.link.par import POINTS, par_of
from hub.games.link.rules import LinkState
from hub.games.link.scenario import LinkScenario
from hub.games.link.solvers import SOLVERS
from hub.games.link.solvers.backtrack import why_lost
from hub.games.link.solvers.search import search

TEMPLATE = '''\
game = "link"
title = "My level"
description = "Clear them in time."

# Draw rows of equal length:
#   ?  a tile to be dealt, winnably
#   A  a tile with that face: letter,
#      digit or Chinese character
#   .  an empty cell
#   #  a wall, which no link crosses
# Draw an even number of tiles.
layout = """
A??????B
???..???
??.##.??
???..???
B??????A
"""

faces = 9    # the most that are dealt
time = 90    # seconds; 0 for no clock
bonus = 2    # seconds for each pair
penalty = 4  # seconds off for a miss

# letters, chinese or symbols
tiles = "letters"
# none, down, up, left, right, center
# or split (away from the middle)
gravity = "none"
'''


class Link(Game[LinkScenario, LinkState]):
    name = "link"
    scenario_type = LinkScenario
    rules = N_(
        "Pick two tiles with the same face. They clear if a line with at most two turns joins "
        "them over empty cells; it may run round the outside. A pair adds seconds to the clock, "
        "and a failed pair costs some. Quick pairs in a row make a combo, worth up to five times "
        "the points. When no pair can clear, the tiles are reshuffled. Clear the board to win."
    )
    template = TEMPLATE
    solvers = SOLVERS
    budget = 10.0
    labels = {"steps": N_("Pairs cleared"), "score": N_("Score")}
    options = (
        Option("size", N_("Width and height in tiles, like 18x8."), "18x8"),
        Option("gravity", N_("Where tiles fall."), "none", GRAVITIES),
    )

    def deal(self, scenario: LinkScenario, seed: int) -> LinkScenario:
        if scenario.is_dealt:
            return scenario
        board = generate.deal(scenario, stream(seed, "deal"))
        return scenario.changed(layout="\n".join(board.rows) + "\n", width=None, height=None)

    def start(self, dealt: LinkScenario, seed: int) -> LinkState:
        return LinkState(dealt, seed)

    def is_clock(self, move: Move) -> bool:
        return move in (TICK, MISS)

    def foul(self, state: LinkState) -> Outcome | None:
        if state.outcome or not state.last or not state.last.reshuffled:
            return None
        message = ngettext(
            "Stuck with {count} pair left. A solver must win without a reshuffle.",
            "Stuck with {count} pairs left. A solver must win without a reshuffle.",
            state.board.pairs_left,
        )
        return Outcome(Status.FAILED, message.format(count=state.board.pairs_left))

    def report(self, start: LinkState, end: LinkState, moves: Sequence[Move]) -> dict[str, Any]:
        pairs = [points(move) for move in moves if not self.is_clock(move)]
        return {
            "board": start.board.rows,
            "pairs": [[list(one), list(other)] for one, other in pairs],
            "reshuffles": end.reshuffles,
        }

    def headline(self, state: LinkState) -> str:
        return POINTS.text(state.score)

    def tie_break(self, state: LinkState) -> str:
        return clock(state.elapsed)

    def merit(self, state: LinkState) -> tuple[int, ...] | None:
        won = state.outcome is not None and state.outcome.status is Status.SOLVED
        return (state.score, -state.elapsed) if won else None

    def par(self, dealt: LinkScenario, seed: int) -> Work[Par | None]:
        yield None
        return par_of(dealt)

    def appraise(self, dealt: LinkScenario, seed: int) -> Work[Appraisal]:
        board, chance = dealt.board, stream(seed, "appraisal")
        if (yield from search(board, chance).run()).winnable:
            text = ngettext(
                "can be won: {count} pair", "can be won: {count} pairs", board.pairs_left
            )
            return Appraisal(text.format(count=board.pairs_left), True)
        return Appraisal((yield from why_lost(board, chance)), False)

    def invent(self, seed: int, options: Mapping[str, str]) -> LinkScenario:
        width, height = parse_pair(options["size"], "18x8")
        shape = {"width": width, "height": height, "gravity": options["gravity"]}
        scenario = LinkScenario.read({"game": self.name, **shape})
        title = _("Lianliankan {width}x{height}").format(width=width, height=height)
        seconds = max(30, width * height * 5 // 4)  # The classic 18x8 gets its 180.
        return self.deal(scenario.changed(title=title, seed=seed, time=seconds), seed)


GAME = Link()

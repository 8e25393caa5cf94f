"""Clear the nearest pair, and never look ahead."""

import random
from itertools import islice

from hub.core.i18n import N_, _
from hub.core.remarks import LISTED, Fact, Listing, Pseudocode, Remark, Say, Where
from hub.core.solver import Solving
from hub.core.state import Outcome, Status
from hub.games.link.board import Pair, TileBoard
from hub.games.link.moves import spell_pair
from hub.games.link.solvers.search import pair_entry, pair_remark
from hub.games.link.view import LinkView

MOST_COMPARED = 100
"""The most pairs that it compares. A board of very few faces has thousands."""

_CODE = Pseudocode(
    N_("Nearest pair first"),
    N_("""\
while tiles are left:
  list the pairs that can clear
  clear the nearest of them
  # it may get stuck"""),
)
_LIST = _CODE.step(2, "list", N_("Pairs that can clear now: {pairs}."))
_CLEAR = _CODE.step(
    3,
    "clear",
    N_(
        "Clear the pair at {at} and {other}: at distance {distance}, no pair is nearer. It does "
        "not "
        "look ahead."
    ),
)


def solve(view: LinkView, chance: random.Random, say: Say | None = None) -> Solving:
    while pairs := list(islice(view.board.pairs(), MOST_COMPARED)):
        pair = min(pairs, key=lambda pair: (_distance(view.board, pair), chance.random()))
        if say:
            _explain(say, view.board, pairs, pair)
        yield spell_pair(view.board, pair)
    return Outcome(Status.FAILED, _("No pair can clear."))


def _explain(say: Say, board: TileBoard, pairs: list[Pair], chosen: Pair) -> None:
    ranked = sorted(pairs, key=lambda pair: (_distance(board, pair), pair != chosen))
    facts: dict[Where, Fact] = {}
    for pair in reversed(ranked):
        for cell, twin in (pair, pair[::-1]):
            values = {N_("twin"): board.point(twin), N_("distance"): _distance(board, pair)}
            facts[board.point(cell)] = Fact(N_("can clear"), values=values)
    entries = [(pair_entry(board, pair), _distance(board, pair)) for pair in ranked[:LISTED]]
    listings = [Listing(N_("Pairs, by distance"), entries, len(pairs))]
    counts = {"Pairs left": board.pairs_left}
    say(Remark(_LIST, None, {"pairs": len(pairs)}, facts, listings, counts, forgets=True))
    remark = pair_remark(_CLEAR, board, chosen, distance=_distance(board, chosen))
    say(remark._replace(listings=listings, counts=counts))


def _distance(board: TileBoard, pair: Pair) -> int:
    (x1, y1), (x2, y2) = map(board.point, pair)
    return abs(x1 - x2) + abs(y1 - y2)

"""The bots that look one move ahead."""

import random
from typing import NamedTuple

from hub.core.geometry import STEPS
from hub.core.i18n import N_
from hub.core.remarks import DIRECTIONS, Fact, Remark, Say, Term
from hub.core.state import Move
from hub.games.arena.solvers import explaining
from hub.games.arena.solvers.bitboard import bitboard_of
from hub.games.arena.view import ArenaView

WANDERS, DOZES = 0.25, 0.06
"""How often the easy bot takes any safe move, and how often it goes straight on without looking."""
AWAKE = 20
"""The turns for which it never does the latter."""


def easy(view: ArenaView, chance: random.Random, say: Say | None = None) -> Move:
    moves, luck = view.legal_moves(), chance.random()
    if luck < DOZES and view.steps > AWAKE:
        straight = (move for move in STEPS if view.ahead(move, view.body[1]) == view.head)
        step, move = explaining.DOZE, next(straight)
    elif luck < WANDERS or not view.food:
        step, move = explaining.WANDER, chance.choice(moves)
    else:
        food = min(view.food, key=lambda cell: view.distance(view.head, cell))
        step, move = explaining.FEED, min(moves, key=lambda m: view.distance(view.ahead(m), food))
    if say:
        say(Remark(step, view.ahead(move), {"way": DIRECTIONS[move]}))
    return move


class _Merit(NamedTuple):
    """Of a move. The greatest is the best."""

    room: int
    """Counted only until it is more than the snake needs."""
    is_safe: bool
    nearness: int
    luck: float


def medium(view: ArenaView, chance: random.Random, say: Say | None = None) -> Move:
    """Keeps out of pockets and of head-on losses, and otherwise takes the shortest way to food."""
    bits, length, rivals = bitboard_of(view.board), len(view.body), view.rivals
    free = bits.floor & ~bits.cells(cell for body in (view.body, *rivals) for cell in body[:-1])
    threats = bits.spread(bits.cells(body[0] for body in rivals if len(body) >= length))
    food, exits = bits.cells(view.food), bits.exits[bits.cells([view.head])]
    merits, never = {}, view.width * view.height
    for move in view.legal_moves():
        cell, room, distance = exits.get(move, 0) & free, 0, never
        for steps, layer in enumerate(bits.layers(cell, free), 1):
            room += layer.bit_count()
            distance = min(distance, steps) if layer & food else distance
            if room > length and distance < never:
                break
        merits[move] = _Merit(min(room, length + 1), not cell & threats, -distance, chance.random())
        if say:
            label = distance if distance < never else "-"
            values = {
                "way": DIRECTIONS[move],
                "room": Term(N_("enough") if room > length else N_("too little")),
                "risk": Term(N_("a head-on risk") if cell & threats else N_("no head-on risk")),
                "distance": label,
            }
            to, role = view.ahead(move), N_("scored")
            say(
                Remark(
                    explaining.WEIGH, to, values, {to: Fact(role, label)}, forgets=len(merits) == 1
                )
            )
    best = max(merits, key=merits.__getitem__)
    if say:
        say(Remark(explaining.CHOOSE, view.ahead(best), {"way": DIRECTIONS[best]}))
    return best

"""The bots that look one move ahead."""

import random

from hub.core.geometry import STEPS
from hub.core.state import Move
from hub.games.arena.solvers.bitboard import bitboard_of
from hub.games.arena.view import ArenaView

WANDERS, DOZES = 0.25, 0.06
"""How often the easy bot takes any safe move, and how often it goes straight on without looking."""


def easy(view: ArenaView, chance: random.Random) -> Move:
    moves, luck = view.legal_moves(), chance.random()
    straight = [move for move in STEPS if view.ahead(move, view.body[1]) == view.head]
    if luck < DOZES and straight and view.steps > 20:
        return straight[0]
    if luck < WANDERS or not view.food:
        return chance.choice(moves)
    food = min(view.food, key=lambda cell: view.distance(view.head, cell))
    return min(moves, key=lambda move: view.distance(view.ahead(move), food))


def medium(view: ArenaView, chance: random.Random) -> Move:
    """Keeps out of pockets and of head-on losses, and otherwise takes the shortest way to food."""
    bits, length, rivals = bitboard_of(view.board), len(view.body), view.rivals
    free = bits.floor & ~bits.cells(cell for body in (view.body, *rivals) for cell in body[:-1])
    threats = bits.spread(bits.cells(body[0] for body in rivals if len(body) >= length))
    food, exits = bits.cells(view.food), bits.exits[bits.cells([view.head])]

    def merit(move: Move) -> tuple[float, ...]:
        cell, room, distance = exits.get(move, 0) & free, 0, view.width * view.height
        for steps, layer in enumerate(bits.layers(cell, free)):
            room += layer.bit_count()
            distance = min(distance, steps) if layer & food else distance
            if room > length and distance <= steps:
                break
        return room > length, not cell & threats, min(room, length), -distance, chance.random()

    return max(view.legal_moves(), key=merit)

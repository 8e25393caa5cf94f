"""The computer in a seat. The referee cannot tell it from a person."""

import asyncio
import random

from hub.games.link.duel import GUEST
from hub.games.link.duel_computer import Strength, next_turn
from hub.net.client import Client
from hub.net.timing import USUAL, Timing


async def play(
    client: Client, strength: Strength, chance: random.Random, timing: Timing = USUAL
) -> None:
    """Play every duel until the connection ends. As the guest, it always wants a rematch."""
    asked_after = ""

    def has_to_ask() -> bool:
        return client.seat == GUEST and client.phase == "over" and client.duel != asked_after

    while await client.until(lambda: client.can_move or has_to_ask()) and not client.ended:
        if client.can_move:
            await _take_turn(client, strength, chance, timing)
        else:
            asked_after = client.duel
            client.ask_rematch()


async def _take_turn(
    client: Client, strength: Strength, chance: random.Random, timing: Timing
) -> None:
    assert client.own
    board = client.own.board
    turn = next_turn(board, strength, chance)
    await asyncio.sleep(turn.seconds * timing.tick * 0.7)
    client.select(turn.first)
    await asyncio.sleep(turn.seconds * timing.tick * 0.3)
    if client.can_move and client.own.board.cells == board.cells:
        client.play(turn.move)

"""The fields that were added to version 1 of the duel's messages."""

import json

from hub.core.seats import RESIGN
from tests.support.duels import hello, table, terms, until


async def test_attacks_reach_both_players_and_the_series_counts_rematches():
    async with table() as room:
        bob = room.join()
        room.host.choose("Test", attacks=True)
        for rounds, loser in enumerate((bob, room.host, bob), 1):
            bob.ask_rematch()
            await room.begin(bob)
            await until(lambda: bob.can_move and room.host.can_move)
            assert bob.match.dealt.attacks
            assert room.host.match.dealt.attacks
            loser.play(RESIGN)
            await until(lambda n=rounds: sum(one.wins for one in bob.status.players) == n)
            await until(lambda: room.host.match.outcome)
        assert [one.wins for one in bob.status.players] == [2, 1]
        await bob.leave()
        cat = room.join("Cat")
        await until(lambda: cat.status)
        assert [one.wins for one in cat.status.players] == [0, 0]


async def test_a_guest_with_the_released_program_gets_a_duel_that_it_can_read():
    async with table() as room:
        room.host.choose("Test", attacks=True)
        await until(lambda: room.referee.attacks)
        reader, _writer = await room.stranger(hello())
        await room.begin()
        while (message := json.loads(await reader.readline()))["type"] != "deal":
            pass
        assert message["scenario"] == terms()
        assert "attacks" not in message["scenario"]
        assert not room.host.match.dealt.attacks

"""Asking the server for a level's results, and for the games behind them."""

from functools import partial

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.text import Source
from hub.guest.connection import ServerConnection
from hub.guest.messages import AskBoard, AskReplay, LevelResults, Replay, Result
from hub.storage.saves.reading import read_save
from hub.storage.saves.writing import edition_of
from hub.storage.scenarios import Loaded
from hub.ui.context import ScreenContext


async def fetch_board(server: ServerConnection, level: Loaded) -> LevelResults:
    """Raises `HubError`."""
    question = AskBoard(origin=level.origin, edition=edition_of(level.scenario))
    return await server.ask(question, LevelResults, lambda answer: answer.origin == level.origin)


async def fetch_game(hub: ScreenContext, server: ServerConnection, result: Result) -> AnyMatch:
    """Raises `HubError`."""
    replay = await server.ask(AskReplay(id=result.id), Replay, lambda one: one.id == result.id)
    if not replay.save:
        raise HubError(_("That game is no longer on the leaderboard."))
    source = Source(result.title, replay.save.encode())
    match, _summary = await hub.in_thread(partial(read_save, source))
    if result.key == server.me.key:
        match.player = server.me.name  # They may have typed another name then.
    return match

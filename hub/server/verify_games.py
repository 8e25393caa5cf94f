"""Checking a player's games for the leaderboards, in a process of its own.

Nothing that a save claims is believed but its seed and its moves. Those are played again on the
scenario as it is shipped.
"""

import logging
import os
import socket
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hub.core.errors import HubError
from hub.core.i18n import LANGUAGES, set_language
from hub.core.match import AnyMatch
from hub.guest.library import shipped_scenario
from hub.guest.messages import LARGEST_GAME, Leader
from hub.guest.players import Player, ServerFolders
from hub.storage.files import read_source, write_atomically
from hub.storage.paths import toml_files
from hub.storage.saves.folder import Save, SaveFolder
from hub.storage.saves.reading import read_summary
from hub.storage.saves.writing import SaveWriter, edition_of

PLACES = 10

log = logging.getLogger(__name__)


def board_of(leaders: Iterable[Leader], game: Leader) -> list[Leader]:
    return [one for one in leaders if (one.origin, one.edition) == (game.origin, game.edition)]


def replay_path(folders: ServerFolders, leader: Leader) -> Path:
    return folders.leaders / leader.origin / f"{leader.key}.toml"


def verify(
    channel: socket.socket,
    folders: ServerFolders,
    player: Player,
    since: float,
    leaders: list[Leader],
) -> None:
    os.setsid()  # Ctrl+C is for the server, which lets this finish.
    os.nice(10)
    for leader in new_leaders(folders, player, since, leaders):
        channel.sendall(leader.encode())


def new_leaders(
    folders: ServerFolders, player: Player, since: float, leaders: list[Leader]
) -> Iterator[Leader]:
    """Each has its replay written. Only saves written after `since` are looked at."""
    save_folder, known = SaveFolder(folders.home(player).saves), list(leaders)
    for save in _candidates(save_folder, since):
        summary = save.summary
        claim = Leader(
            origin=summary.origin,
            edition=summary.edition,
            key=player.key,
            name=player.name,
            merit=summary.merit or [],
            headlines={},
            date=summary.date,
        )
        if not _gets_a_place(claim, board_of(known, claim)):
            continue
        try:
            match = replayed(save_folder.load(save.path)[0], claim)
        except HubError as error:
            log.warning("a game of %s does not rank: %s", player.name, error)
            continue
        match.player = player.name
        if len(text := SaveWriter(match).text()) <= LARGEST_GAME:
            write_atomically(replay_path(folders, claim), text)
            known.append(claim)
            yield claim.model_copy(update={"headlines": _headlines(match)})


def replayed(saved: AnyMatch, claim: Leader) -> AnyMatch:
    """Raises `HubError` unless the moves earn what is claimed."""
    loaded = shipped_scenario(claim.origin)
    if loaded is None or not saved.ranks or loaded.scenario.seed not in (None, saved.seed):
        raise HubError("it is not an unaided game of a shipped scenario")
    match = loaded.deal(saved.seed)
    match.timeline.extend(saved.timeline.moves)
    merit = match.game.merit(match.state) if match.state.outcome else None
    if merit is None or list(merit) != claim.merit:
        raise HubError("its moves do not give its result")
    return match


def _candidates(save_folder: SaveFolder, since: float) -> list[Save]:
    """Games that claim to rank, the best claim first."""
    saves = []
    for path in toml_files(save_folder.folder):
        with suppress(OSError, HubError):
            if path.stat().st_mtime >= since:
                saves.append(Save(path, read_summary(read_source(path))))
    return sorted(filter(_claims, saves), key=lambda save: save.summary.merit or [], reverse=True)


def _claims(save: Save) -> bool:
    summary = save.summary
    loaded = shipped_scenario(summary.origin) if summary.ranks and summary.merit else None
    return loaded is not None and edition_of(loaded.scenario) == summary.edition


def _gets_a_place(claim: Leader, board: list[Leader]) -> bool:
    ahead = [one for one in board if one.merit >= claim.merit]
    return len(ahead) < PLACES and all(one.key != claim.key for one in ahead)


def _headlines(match: AnyMatch) -> dict[str, str]:
    headlines = {}
    for language in reversed(LANGUAGES):  # so as to end in English
        set_language(language)
        headlines[language] = match.game.headline(match.state)
    return headlines

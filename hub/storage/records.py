"""Personal bests. They are read off the saves, so each one has its replay."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hub.core.state import Status
from hub.storage.saves.folder import Save


@dataclass
class PersonalRecord:
    """How a player stands with one edition of one scenario."""

    finished: bool = False
    """Won by the player, with or without hints."""
    best: Save | None = None
    solver_best: Save | None = None
    unfinished: Save | None = None


def standings(saves: Iterable[Save]) -> defaultdict[tuple[str, str], PersonalRecord]:
    """By origin and edition, given saves with the latest first."""
    table: defaultdict[tuple[str, str], PersonalRecord] = defaultdict(PersonalRecord)
    for save in saves:
        summary = save.summary
        standing = table[summary.origin, summary.edition]
        if summary.status is Status.PLAYING:
            standing.unfinished = standing.unfinished or save
        elif summary.ranks:
            standing.best = _better(standing.best, save)
        elif summary.solver and not summary.player and not summary.branched:
            standing.solver_best = _better(standing.solver_best, save)
        standing.finished |= summary.status is Status.SOLVED and not summary.solver
    return table


def _better(best: Save | None, earlier: Save) -> Save | None:
    """Of two equal games, the one that got there first keeps the record."""
    merit = earlier.summary.merit
    if merit is None or (best and merit < (best.summary.merit or [])):
        return best
    return earlier

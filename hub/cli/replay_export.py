"""`gamehub replay --export`: choosing what to show, and writing it with a progress bar."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.text import plain
from hub.solving.explaining import Recorder
from hub.solving.lineup import open_solvers
from hub.views.exports.export import FORMATS, Export, format_of
from hub.views.exports.footage import (
    ExplainFootage,
    Footage,
    RaceFootage,
    ReplayFootage,
    TwoRunsFootage,
)

MOST_RUNNERS = 6
USUAL_RUNNERS = 4


def kind_of(path: Path, is_cast: bool) -> str:
    if not is_cast:
        return format_of(path)
    if (ending := path.suffix.lower()[1:]) in FORMATS and ending != "cast":
        message = _("Warning: --cast writes an asciicast, not {kind}. For that, use --export.")
        click.echo(plain(message.format(kind=ending.upper())), err=True)
    return "cast"


def replay_footage(match: AnyMatch, label: str, other: AnyMatch | None) -> Footage:
    return TwoRunsFootage(match, other, label) if other else ReplayFootage(match, label)


def solver_footage(match: AnyMatch, label: str, names: Sequence[str], is_race: bool) -> Footage:
    """A race, or else an explanation, from the start of the match's deal."""
    game = match.game
    if not game.solvers:
        raise HubError(_("This game has no solver."))
    if len(names) > MOST_RUNNERS:
        raise HubError(_("Name at most {count} solvers.").format(count=MOST_RUNNERS))
    named = open_solvers(game, names)
    if is_race:
        return RaceFootage(match, label, named or game.solvers[:USUAL_RUNNERS])
    if not named and match.solver and all(one.name != match.solver for one in game.solvers):
        # A save must never choose code to run.
        message = _("{solver} is not built in. Name the solver to explain with --solver.")
        raise HubError(message.format(solver=plain(match.solver)))
    solvers = named or [game.solver(match.solver)]
    return ExplainFootage(match, label, [Recorder(match.restarted(), one) for one in solvers])


def write(export: Export) -> None:
    console = Console(stderr=True)
    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        for part, _same in groupby(export.run()):
            bar.update(task, completed=part)
    for note in export.notes:
        click.echo(note, err=True)

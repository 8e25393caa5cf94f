"""Arguments and options that several commands share."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeVar

import click

from hub.cli.output import warn
from hub.core import limits
from hub.core.errors import HubError
from hub.core.game import AnyGame
from hub.core.i18n import _
from hub.core.solver import Solver
from hub.storage.library import Library
from hub.storage.paths import Home, is_file
from hub.storage.scenarios import Loaded

Command = TypeVar("Command", bound=Callable[..., Any])

SOLVER = "NAME|FILE.py"
LONGEST_MOVE = 1e6
"""Seconds. The system's timers take no infinity."""

_IMPORT_FLAGS = (
    ("start", "X,Y", "Imported mazes: where to start."),
    ("exit", "X,Y", "Imported mazes: where the exit is."),
    ("name", "PROPERTY", "Imported maps: the property that names a region."),
    ("object", "NAME", "Imported TopoJSON: which of its objects to read."),
)


def seconds(text: str) -> float:
    value: float = click.FLOAT(text)
    if math.isnan(value) or value < 0:
        message = _("{value} is not a number of seconds. Use one like 10 or 0.5.")
        raise click.BadParameter(message.format(value=text))
    return value


def seed_number(text: str) -> int:
    seed: int = click.INT(text)
    if abs(seed) > limits.SEED:
        raise click.BadParameter(_("A seed is at most {most}.").format(most=limits.SEED))
    return seed


seed_option = click.option(
    "--seed", type=seed_number, metavar="N", help="Decides the deal and the apples."
)
budget_option = click.option(
    "--budget", type=seconds, help="Thinking time. Link and map get 10 s by default."
)


def import_options(command: Command) -> Command:
    """Adds the flags for other tools' files. They reach the command as `**importing`."""
    for name, metavar, text in reversed(_IMPORT_FLAGS):
        command = click.option(f"--{name}", metavar=metavar, help=text)(command)
    return command


def open_scenario(reference: str, importing: Mapping[str, str | None]) -> Loaded:
    """Read a SCENARIO argument, and print its warnings."""
    given = {name: value for name, value in importing.items() if value is not None}
    loaded = Library(Home.of_user()).open(reference, given)
    if given and not loaded.imported_as:
        message = _("--{flag} is for other tools' files. Edit the scenario instead.")
        raise click.UsageError(message.format(flag=next(iter(given))))
    warn(loaded.warnings)
    return loaded


def open_solvers(
    game: AnyGame, references: Sequence[str], budget: float | None = None, prints: bool = False
) -> list[Solver]:
    """Read --solver arguments, without repeats. Nothing else loads a user's code."""
    files = [typed for typed in dict.fromkeys(references) if typed.lower().endswith(".py")]
    names = [PurePath(typed).name for typed in files]
    solvers: dict[str, Solver] = {}
    for typed in dict.fromkeys(references):
        if typed in files:
            name = PurePath(typed).name
            solver = _own_solver(typed, typed if names.count(name) > 1 else name, budget, prints)
        else:
            solver = _built_in_solver(game, typed)
        solvers[solver.name] = solver
    return list(solvers.values())


def _own_solver(typed: str, name: str, budget: float | None, prints: bool) -> Solver:
    from hub.solving.own_solver.solver import SECONDS_A_MOVE, load_solver

    # One move may take all of a budget that was asked for, so the budget has to run out first.
    limit = max(SECONDS_A_MOVE, min((budget or 0) + 1, LONGEST_MOVE))
    return load_solver(typed, name, limit, prints)


def _built_in_solver(game: AnyGame, name: str) -> Solver:
    try:
        return game.solver(name)
    except HubError as error:
        if not (is_file(name) or is_file(f"{name}.py")):
            raise
        hint = _("For a solver of your own, give the path of a file that ends in .py.")
        raise HubError(f"{error} {hint}") from None

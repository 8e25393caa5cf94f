from contextlib import closing
from pathlib import Path

import click

from hub.cli.arguments import (
    SOLVER,
    budget_option,
    import_options,
    open_scenario,
    open_solvers,
    seed_option,
)
from hub.cli.output import NOT_SOLVED, json_option, print_result
from hub.core.run import Run
from hub.core.state import Status
from hub.storage.saves.export import check_target, export


@click.command("solve")
@click.argument("scenario")
@click.option("--solver", metavar=SOLVER, help="One of the game's, or your own. Default: its best.")
@seed_option
@budget_option
@click.option("--save", type=click.Path(path_type=Path), help="Keep the run as a replay.")
@json_option
@import_options
def command(
    scenario: str,
    solver: str | None,
    seed: int | None,
    budget: float | None,
    save: Path | None,
    as_json: bool,
    **importing: str | None,
) -> None:
    """Run a solver without the app."""
    loaded = open_scenario(scenario, importing)
    game = loaded.game
    [chosen] = open_solvers(game, [solver or game.solver().name], budget, prints=True)
    if save:
        check_target(save)
    with closing(Run(loaded.deal(seed), chosen, budget)) as run:
        run.finish()
    try:
        if save:  # first, since whoever reads the result may close the pipe
            export(run.match, save)
    finally:
        print_result(run.result(), loaded.title, as_json)
    if run.match.status is not Status.SOLVED:
        raise click.exceptions.Exit(NOT_SOLVED)

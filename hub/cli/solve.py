from pathlib import Path

import click

from hub.cli.arguments import budget_option, import_options, open_scenario, seed_option
from hub.cli.output import NOT_SOLVED, json_option, print_result
from hub.core.run import Run
from hub.core.state import Status
from hub.storage.saves.export import check_target, export


@click.command("solve")
@click.argument("scenario")
@click.option("--solver", metavar="NAME", help="Which solver. The default is the game's best.")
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
    chosen = loaded.game.solver(solver)
    if save:
        check_target(save)
    run = Run(loaded.deal(seed), chosen, budget)
    run.finish()
    print_result(run.result(), loaded.title, as_json)
    if save:
        export(run.match, save)
    if run.match.status is not Status.SOLVED:
        raise click.exceptions.Exit(NOT_SOLVED)

import click

from hub.cli.arguments import import_options, open_scenario, seed_option
from hub.cli.opening import ascii_option, open_app


@click.command("play")
@click.argument("scenario")
@seed_option
@click.option("--solver", metavar="NAME", help="Watch this solver play a new game.")
@click.option("--new", is_flag=True, help="Start afresh. An unfinished game stays in the saves.")
@ascii_option
@import_options
def command(
    scenario: str, seed: int | None, solver: str | None, new: bool, **importing: str | None
) -> None:
    """Play a scenario, or resume its unfinished game."""
    loaded = open_scenario(scenario, importing)
    chosen = loaded.game.solver(solver) if solver else None
    # Dealing first lets a layout that cannot be dealt fail here, with an exit code.
    match = loaded.deal(seed)
    resume = not (new or chosen or seed is not None)
    open_app(lambda app: app.games.open(loaded, match, resume=resume, solver=chosen))

import click

from hub.cli.arguments import seed_option
from hub.core.chance import fresh_seed
from hub.core.game import AnyGame
from hub.games import TITLES, game_named
from hub.storage.scenarios import scenario_text


def _for_game(game: AnyGame) -> click.Command:
    def new(seed: int | None, **options: str) -> None:
        scenario = game.invent(fresh_seed() if seed is None else seed, options)
        click.echo(scenario_text(scenario, complete=True), nl=False)

    flags: list[click.Parameter] = [
        click.Option(
            [f"--{option.name}"],
            default=option.default,
            show_default=True,
            type=click.Choice(option.choices, case_sensitive=False) if option.choices else str,
            help=option.help,
        )
        for option in game.options
    ]
    summary = f"Print a new {TITLES[game.name]} scenario."
    return seed_option(click.Command(game.name, callback=new, params=flags, help=summary))


command = click.Group(
    "new",
    [_for_game(game_named(name)) for name in TITLES],
    help="Print a new, commented scenario.\n\nFor a game's options: gamehub new maze --help",
    subcommand_metavar="GAME [OPTIONS]",
)

import click

from hub.cli.output import json_option, print_json
from hub.storage.paths import SHIPPED_SAVES, SHIPPED_SCENARIOS, Home


@click.command("paths")
@json_option
def command(as_json: bool) -> None:
    """Say where scenarios, saves and settings live.

    Set GAMEHUB_HOME to keep all of yours in one folder.
    """
    home = Home.of_user()
    places = {
        "scenarios": home.scenarios,
        "saves": home.saves,
        "settings": home.settings,
        "shipped_scenarios": SHIPPED_SCENARIOS,
        "shipped_saves": SHIPPED_SAVES,
    }
    if as_json:
        print_json({name: str(path) for name, path in places.items()})
        return
    for name, path in places.items():
        click.echo(f"{name.replace('_', ' '):<18} {path}")

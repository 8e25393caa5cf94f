import click

from hub.cli.arguments import import_options, open_scenario
from hub.storage.scenarios import scenario_text


@click.command("import")
@click.argument("file")
@import_options
def command(file: str, **importing: str | None) -> None:
    """Print another tool's file as a scenario.

    Mazes: drawings in text, tables of numbers, pictures, micromouse files and Moving AI maps.
    Maps: edge lists, matrices, DIMACS, GeoJSON and TopoJSON. The format is told by content.
    """
    click.echo(scenario_text(open_scenario(file, importing).scenario), nl=False)

import json

import click

from hub.storage.schema import scenario_schema


@click.command("schema")
def command() -> None:
    """Print a JSON Schema of scenarios, for your editor's completion.

    \b
    Save it, and name it in a scenario's first line:
      gamehub schema > gamehub.schema.json
      #:schema ./gamehub.schema.json
    """
    click.echo(json.dumps(scenario_schema(), indent=2, ensure_ascii=False))

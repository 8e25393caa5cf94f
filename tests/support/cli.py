"""The command line, in this process."""

import json

from click.testing import CliRunner

from hub.cli import main


def run(*arguments):
    """A bug raises here, rather than passing for exit code 1."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)

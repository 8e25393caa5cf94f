"""Data goes to standard output; warnings and errors go to standard error."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from hub.core.errors import BadInput, HubError, Problem
from hub.core.i18n import _, scenario_words
from hub.core.text import plain

NOT_SOLVED = 1
BAD_INPUT = 2
EXCERPT = 100

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")


def print_json(value: Any) -> None:
    click.echo(json.dumps(value))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(str(cell))) for cell in row))
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 10_000  # a row stays one line for grep
    console.print(table)


def print_result(result: Mapping[str, Any], title: str, as_json: bool) -> None:
    """The result of `solve` or `replay`. Its long fields are only in the JSON."""
    if as_json:
        print_json(result)
        return
    line = _("{title}: {status}. {message}").format(
        title=scenario_words(title), status=_(result["status"]), message=result["message"]
    )
    click.echo(plain(line.rstrip()))
    for key, value in result.items():
        told = key in ("game", "status", "message", "moves")
        if not told and isinstance(value, int | float | str):
            shown = f"{value:.3f}" if isinstance(value, float) else value
            click.echo(plain(f"  {key:<12} {shown}"))


def warn(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.echo(describe(problem), err=True)


def report(error: HubError) -> None:
    if isinstance(error, BadInput):
        warn(error.problems)
    else:
        click.echo(plain(str(error), lines=True), err=True)


def describe(problem: Problem) -> str:
    """The problem, and below it the line at fault with a mark under the place."""
    from rich.cells import cell_len

    told = plain(str(problem))
    if not problem.excerpt.strip():
        return told
    column = (problem.column or 1) - 1
    start = max(0, column - EXCERPT // 2) if len(problem.excerpt) > EXCERPT else 0
    before = plain(problem.excerpt[start:column])
    line = plain(problem.excerpt[start : start + EXCERPT])
    return f"{told}\n    {line}\n    {' ' * cell_len(before)}^"

"""A comparison as people read it: a progress bar, then ranked tables and a chart."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from hub.cli.output import print_rich
from hub.core.durations import duration
from hub.core.game import AnyGame
from hub.core.i18n import _
from hub.core.text import plain
from hub.solving.comparison.tally import Row

BAR = 36
_EIGHTHS = " ▏▎▍▌▋▊▉█"


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the count of runs. Only a terminal is shown the bar."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), _("Ctrl-C stops early")
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
    ) as progress:
        task = progress.add_task("", total=total)
        yield lambda count: progress.update(task, completed=count)


def print_comparison(
    heading: str, rows: Sequence[Row], game: AnyGame, alone: bool, told: set[str]
) -> None:
    """One scenario's table. If it is not `alone`, it has no chart.

    `told` collects the solvers' faults before a first move, which every scenario would repeat.
    """
    ascii_only, rows = Console().options.ascii_only, _by_rank(rows)
    print_rich(Text(plain(heading), "bold"), "", _table(rows, game, ascii_only))
    if known := next((row["best_known"] for row in rows if row["best_known"]), None):
        measure = (_(game.penalty_label) or _("Score")).lower()
        click.echo(_("Best known {measure}: {value}").format(measure=measure, value=_number(known)))
    measured = [row for row in rows if row["solved"] or row["mean_steps"]]
    if alone and len(measured) > 1:
        print_rich("", _chart(measured, game, ascii_only))
    losers = [row for row in rows if row["solved"] < row["runs"] and _fault(row) not in told]
    told.update(_fault(row) for row in losers if not row["max_steps"])
    if losers:
        click.echo()
    for row in losers:
        brief = row | {"worst_message": row["worst_message"].removeprefix(f"{row['solver']}: ")}
        click.echo(plain(_("{solver}, seed {worst_seed}: {worst_message}").format_map(brief)))
    if not alone:
        click.echo()


def print_overall(rows: Sequence[Row], scenarios: int) -> None:
    heading = _("Over all {count} scenarios").format(count=scenarios)
    print_rich(Text(heading, "bold"), "", _ranking(_by_rank(rows), [], lambda _row: []))


def _fault(row: Row) -> str:
    return "{solver}: {worst_message}".format_map(row)


def _by_rank(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row["rank"])


def _table(rows: Sequence[Row], game: AnyGame, ascii_only: bool) -> Table:
    def cells(row: Row) -> list[str]:
        # A solver that crashed or gave up has spent little, which must not look like the best.
        figures = row if row["solved"] or row["mean_steps"] else {}
        scored = row["solved"] or not game.penalty_label
        spread = figures.get("stdev_steps")
        return [
            _number(figures.get("mean_steps")),
            "-" if spread is None else ("+-" if ascii_only else "±") + _number(spread),
            _number((row["mean_best_run"] or figures.get("mean_score")) if scored else None),
        ]

    return _ranking(rows, [_("Steps"), _("Spread"), _(game.penalty_label) or _("Score")], cells)


def _ranking(
    rows: Sequence[Row], headings: Sequence[str], cells: Callable[[Row], list[str]]
) -> Table:
    """The columns that every table has, around those of `headings`."""
    has_mice = any(row["mean_contest_score"] is not None for row in rows)
    table = Table(box=None, pad_edge=False)
    table.add_column("#", justify="right")
    table.add_column(_("Solver"), overflow="fold")
    for heading in _("Wins"), *headings, *[_("Contest")] * has_mice, _("Gap"), _("Time"):
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        color = "green" if row["solved"] == row["runs"] else "yellow" if row["solved"] else "red"
        table.add_row(
            str(row["rank"]),
            Text(row["solver"]),
            Text("{solved}/{runs}".format_map(row), color if row["runs"] else ""),
            *cells(row),
            *[_number(row["mean_contest_score"])] * has_mice,
            _gap(row),
            duration(row["mean_seconds"]) if row["runs"] else "-",
        )
    return table


def _gap(row: Row) -> str:
    if row["gap"] == 0 and row["steps_gap"]:
        return _("{share:.1%} in steps").format(share=row["steps_gap"])
    return "-" if row["gap"] is None else f"{row['gap']:.1%}"


def _chart(rows: Sequence[Row], game: AnyGame, ascii_only: bool) -> Table:
    """A bar chart of the first measure in which the solvers differ."""
    measures = [
        ("mean_steps", _("Mean steps"), _number),
        ("mean_score", _("Mean score"), _number),
        ("mean_seconds", _("Mean time"), duration),
    ]
    winners = [row for row in rows if row["solved"]]
    if game.penalty_label and any(row["mean_score"] != row["mean_steps"] for row in winners):
        rows = winners
        title = _("Mean {measure}").format(measure=_(game.penalty_label).lower())
        measures.insert(0, ("mean_score", title, _number))
    differing = (one for one in measures if len({row[one[0]] for row in rows}) > 1)
    field, title, as_text = next(differing, measures[0])
    most = max(row[field] for row in rows) or 1
    chart = Table(title, "", box=None, pad_edge=False)
    for row in rows:
        whole, part = divmod(max(1, round(8 * BAR * row[field] / most)), 8)
        bar = "#" * max(1, whole) if ascii_only else (_EIGHTHS[8] * whole + _EIGHTHS[part]).rstrip()
        # Dying early takes few steps too, so a short bar must not pass for a good one.
        lost = row["runs"] - row["solved"]
        remark = " " + _("({count} not won)").format(count=lost) if lost else ""
        line = Text.assemble((bar, "red" if lost else "cyan"), " ", as_text(row[field]), remark)
        chart.add_row(Text(row["solver"]), line)
    return chart


def _number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 1000 else f"{value:.1f}"

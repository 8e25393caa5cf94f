import csv
import io
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from hub.cli.arguments import (
    SOLVER,
    budget_option,
    import_options,
    open_scenario,
    open_solvers,
    seed_number,
)
from hub.cli.compare_display import print_comparison, progress_bar
from hub.cli.output import INTERRUPTED, json_option, print_json
from hub.core import limits
from hub.core.i18n import _, scenario_words
from hub.core.text import plain
from hub.solving.comparison.tally import Row, Tally
from hub.solving.comparison.trials import Pool, Trial, TrialPlan
from hub.storage.saves.export import check_save_target, export

MOST_RUNS = 100_000


@click.command("compare")
@click.argument("scenario")
@click.option(
    "--solver",
    "solvers",
    metavar=SOLVER,
    multiple=True,
    help="Give it once for each solver. Default: all of the game's.",
)
@click.option(
    "--runs",
    type=click.IntRange(1, MOST_RUNS),
    default=10,
    show_default=True,
    metavar="N",
    help="How many seeds.",
)
@click.option(
    "--seed", type=seed_number, metavar="N", help="The first seed. Default: the scenario's, else 1."
)
@budget_option
@click.option("--save", type=click.Path(path_type=Path), help="Keep the worst run as a replay.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for spreadsheets.")
@import_options
def command(
    scenario: str,
    solvers: tuple[str, ...],
    runs: int,
    seed: int | None,
    budget: float | None,
    save: Path | None,
    as_json: bool,
    as_csv: bool,
    **importing: str | None,
) -> None:
    """Run solvers on the same seeds, on all cores.

    Ctrl-C prints the runs that have ended, and exits with code 130.
    """
    if as_json and as_csv:
        raise click.UsageError(_("Give --json or --csv, not both."))
    loaded = open_scenario(scenario, importing)
    seeds = _seeds(loaded.scenario.seed if seed is None else seed, runs)
    if save:
        check_save_target(save)
    chosen = open_solvers(loaded.game, solvers, budget) or loaded.game.solvers
    plan = TrialPlan(loaded, chosen, seeds, budget, keeps_moves=bool(save))
    tally = Tally(solver.name for solver in chosen)
    with _catching_ctrl_c() as stopped:
        try:
            with Pool(plan) as pool, progress_bar(plan.size) as advance:
                for trial in pool.trials(stopped):
                    tally.add(trial)
                    advance()
            if save and tally.worst:  # first, since whoever reads the result may close the pipe
                export(plan.replay(tally.worst), save)
        finally:
            if tally.count or stopped():
                _print(plan, tally.rows(), as_json, as_csv)
    if save and tally.worst:
        _report_save(tally.worst, save)
    if tally.count < plan.size:
        message = _("Stopped after {count:,} of {total:,} runs.")
        click.echo(message.format(count=tally.count, total=plan.size), err=True)
        raise click.exceptions.Exit(INTERRUPTED)


def _seeds(first: int | None, runs: int) -> range:
    first = 1 if first is None else first
    if first + runs - 1 > limits.SEED:
        message = _("A seed is at most {most}. Start from a lower --seed.")
        raise click.UsageError(message.format(most=limits.SEED))
    return range(first, first + runs)


@contextmanager
def _catching_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Yields a check for a press. A second press cannot cut the report short."""
    presses: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _frame: presses.append(number))
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, before)


def _print(plan: TrialPlan, rows: Sequence[Row], as_json: bool, as_csv: bool) -> None:
    if as_json:
        print_json(rows)
    elif as_csv:
        writer = csv.DictWriter(text := io.StringIO(), list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        click.echo(text.getvalue(), nl=False)
    else:
        first, last = plan.seeds[0], plan.seeds[-1]
        heading = (
            _("{title}, seeds {first} to {last}") if first < last else _("{title}, seed {last}")
        )
        title = scenario_words(plan.loaded.title)
        print_comparison(
            heading.format(title=title, first=first, last=last), rows, plan.loaded.game
        )


def _report_save(worst: Trial, path: Path) -> None:
    message = _("Saved the worst run ({solver}, seed {seed}). Watch it: gamehub replay {path}")
    click.echo(plain(message.format(solver=worst.solver, seed=worst.seed, path=path)), err=True)

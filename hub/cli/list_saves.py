from contextlib import suppress

import click

from hub.cli.output import json_option, print_json, print_table, report
from hub.core.errors import BadInput
from hub.core.i18n import _, scenario_words
from hub.storage.paths import Home
from hub.storage.saves.folder import Save, SaveFolder


@click.command("saves")
@click.option("--examples", is_flag=True, help="Also list the replays that come with the hub.")
@json_option
def command(examples: bool, as_json: bool) -> None:
    """List your saved games, the latest first."""
    saves = listed_saves(SaveFolder(Home.of_user().saves), examples)
    if as_json:
        print_json([_fields(save) for save in saves])
    elif saves:
        headings = _("Name"), _("Title"), _("Result"), _("Steps"), _("Score"), _("Who played")
        print_table(headings, map(_row, saves))
    else:
        click.echo(_("No saves yet. For the shipped replays: gamehub saves --examples"), err=True)


def listed_saves(save_folder: SaveFolder, examples: bool = False) -> list[Save]:
    """The saves that open. Reports the others, and raises if the folder cannot be read."""
    with suppress(FileNotFoundError):
        next(save_folder.folder.iterdir(), None)
    faults: list[BadInput] = []
    saves = save_folder.saves(faults, examples)
    for fault in faults:
        report(fault)
    return saves


def _row(save: Save) -> tuple[object, ...]:
    summary = save.summary
    title, status = scenario_words(summary.label), _(summary.status.value)
    return save.path.stem, title, status, summary.steps, summary.score, summary.who


def _fields(save: Save) -> dict[str, object]:
    summary = save.summary
    return {
        "path": str(save.path),
        "name": save.path.stem,
        "game": summary.game,
        "title": summary.label,
        "steps": summary.steps,
        "status": summary.status,
        "score": summary.score,
        "player": summary.who,
        "date": summary.date.isoformat(timespec="seconds"),
        "seed": summary.seed,
        "solver": summary.solver,
        "assisted": summary.assisted,
        "branched": summary.branched,
        "pinned": summary.pinned,
    }

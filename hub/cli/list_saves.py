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
    """Reports those that cannot be read. A folder that cannot be must not pass for an empty one."""
    with suppress(FileNotFoundError):
        next(save_folder.folder.iterdir(), None)
    faults: list[BadInput] = []
    saves = save_folder.saves(faults, examples)
    for fault in faults:
        report(fault)
    return saves


def _row(save: Save) -> tuple[object, ...]:
    about = save.summary
    title, status = scenario_words(about.label), _(about.status.value)
    return save.path.stem, title, status, about.steps, about.score, about.who


def _fields(save: Save) -> dict[str, object]:
    about = save.summary
    return {
        "path": str(save.path),
        "name": save.path.stem,
        "game": about.game,
        "title": about.label,
        "steps": about.steps,
        "status": about.status,
        "score": about.score,
        "player": about.who,
        "date": about.date.isoformat(timespec="seconds"),
        "seed": about.seed,
        "solver": about.solver,
        "assisted": about.assisted,
        "branched": about.branched,
        "pinned": about.pinned,
    }

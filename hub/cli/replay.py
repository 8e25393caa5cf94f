import os
from pathlib import Path

import click

from hub.cli.opening import ascii_option, open_app
from hub.cli.output import json_option, print_result, report
from hub.core.errors import BadInput, HubError, nearest
from hub.core.i18n import _
from hub.core.text import fold
from hub.storage.files import write_atomically
from hub.storage.paths import Home
from hub.storage.saves.shelf import Shelf


@click.command("replay")
@click.argument("save", required=False, metavar="[FILE | NAME]")
@click.option("--last", is_flag=True, help="Your latest game.")
@json_option
@click.option("--cast", type=click.Path(path_type=Path), help="Write an asciicast v2 file instead.")
@ascii_option
def command(save: str | None, last: bool, as_json: bool, cast: Path | None) -> None:
    """Watch a saved game, or browse them all.

    NAME is from `gamehub saves --examples`. With --json, the moves are played through the rules
    again and the result is printed.
    """
    if save and last:
        raise click.UsageError(_("Give a save or --last, not both."))
    if not (save or last):
        if as_json or cast:
            raise click.UsageError(_("Name a save, or use --last."))
        open_app(lambda app: app.action_browse())
        return
    shelf = Shelf(Home.of_user().saves)
    path = _named(shelf, save) if save else _latest(shelf)
    match, summary = shelf.load(path)
    if as_json:
        print_result(match.result(), summary.label, as_json)
    if cast:
        from hub.ui.replay.cast import asciicast

        if cast.resolve() == path.resolve():
            raise click.UsageError(
                _("The cast would replace the save itself. Choose another name.")
            )
        write_atomically(cast, asciicast(match, summary.label))
    if not (as_json or cast):
        open_app(lambda app: app.replay(match, summary.label))


def _latest(shelf: Shelf) -> Path:
    faults: list[BadInput] = []
    saves = shelf.saves(faults)
    for fault in faults:
        report(fault)
    if not saves:
        raise HubError(_("There is no save yet. Play a game first: gamehub play maze/forest"))
    return saves[0].path


def _named(shelf: Shelf, name: str) -> Path:
    for path in (Path(name), shelf.folder / name, shelf.folder / f"{name}.toml"):
        if os.path.exists(path) and not path.is_dir():  # noqa: PTH110, never raises
            return path
    saves = shelf.saves(examples=True)
    wanted = fold(name).removesuffix(".toml")
    for save in saves:
        if wanted in map(fold, (save.path.stem, save.summary.label, save.summary.origin)):
            return save.path
    message = _("There is no file or save named '{name}'.").format(name=name)
    match = nearest(name, (save.path.stem for save in saves))
    hint = _("Did you mean '{name}'?") if match else _("See: gamehub saves --examples")
    raise HubError(f"{message} {hint.format(name=match)}")

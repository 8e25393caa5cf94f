from pathlib import Path

import click

from hub.cli.list_saves import listed_saves
from hub.cli.open_app import ascii_option, open_app
from hub.cli.output import json_option, print_json
from hub.core.errors import HubError, did_you_mean
from hub.core.i18n import _
from hub.core.text import fold
from hub.storage.files import write_atomically
from hub.storage.paths import Home, exists, is_denied, is_folder
from hub.storage.saves.export import check_cast_target
from hub.storage.saves.folder import SaveFolder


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
        open_app(lambda hub: hub.open.browser())
        return
    save_folder = SaveFolder(Home.of_user().saves)
    path = _named(save_folder, save) if save else _latest(save_folder)
    match, summary = save_folder.load(path)
    if cast:
        from hub.views.exports.cast import asciicast

        check_cast_target(cast)
        write_atomically(cast, asciicast(match, summary.label))
    if as_json:
        print_json(match.result())
    elif not cast:
        open_app(lambda hub: hub.open.replay(match, summary.label))


def _latest(save_folder: SaveFolder) -> Path:
    saves = listed_saves(save_folder)
    if not saves:
        raise HubError(_("There is no save yet. Play a game first: gamehub play maze/forest"))
    return saves[0].path


def _named(save_folder: SaveFolder, name: str) -> Path:
    for path in (Path(name), save_folder.folder / name, save_folder.folder / f"{name}.toml"):
        if exists(path) and not is_folder(path):
            return path
    saves = save_folder.saves(examples=True)
    wanted = fold(name).removesuffix(".toml")
    for save in saves:
        if wanted in map(fold, (save.path.stem, save.summary.label, save.summary.origin)):
            return save.path
    if is_denied(name):
        return Path(name)  # Reading it gives the reason.
    message = _("There is no file or save named '{name}'.").format(name=name)
    hint = did_you_mean(name, (save.path.stem for save in saves))
    raise HubError(f"{message} {hint or _('See: gamehub saves --examples')}")

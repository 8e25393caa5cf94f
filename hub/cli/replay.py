from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from hub.cli.list_saves import listed_saves
from hub.cli.open_app import ascii_option, open_app
from hub.cli.output import json_option, print_json
from hub.core.errors import HubError, did_you_mean
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.text import fold
from hub.storage.paths import Home, exists, is_denied, is_folder
from hub.storage.saves.folder import SaveFolder

_FILE = click.Path(path_type=Path)


@click.command("replay")
@click.argument("save", required=False, metavar="[FILE | NAME]")
@click.option("--last", is_flag=True, help="Your latest game.")
@json_option
@click.option("--analyze", is_flag=True, help="Say where the game was lost, or what it wasted.")
@click.option("--against", metavar="FILE", help="A second run, to show beside this one.")
@click.option("--export", type=_FILE, help="Write a .gif, .png, .svg, .html or .cast instead.")
@click.option("--from", "first", type=int, metavar="STEP", help="Export from this step.")
@click.option("--to", "last_step", type=int, metavar="STEP", help="Export up to this step.")
@click.option("--seconds", type=float, metavar="N", help="How long the export plays. A GIF: 20.")
@click.option("--race", is_flag=True, help="Export a race of solvers on this game's deal.")
@click.option("--explain", is_flag=True, help="Export the Explain view of this game's deal.")
@click.option(
    "--solver", "solvers", multiple=True, metavar="SOLVER", help="For --race or --explain."
)
@click.option("--cast", type=_FILE, help="Write an asciicast v2 file, whatever its name.")
@ascii_option
def command(
    save: str | None,
    last: bool,
    as_json: bool,
    analyze: bool,
    against: str | None,
    export: Path | None,
    first: int | None,
    last_step: int | None,
    seconds: float | None,
    race: bool,
    explain: bool,
    solvers: tuple[str, ...],
    cast: Path | None,
) -> None:
    """Watch a saved game, or browse them all.

    NAME is from `gamehub saves --examples`. With --json, the moves are played through the rules
    again and the result is printed.
    """
    _check_flags(click.get_current_context().params)
    if not (save or last):
        open_app(lambda hub: hub.open.browser())
        return
    save_folder = SaveFolder(Home.of_user().saves)
    match, summary = save_folder.load(_named(save_folder, save) if save else _latest(save_folder))
    other = _second_run(save_folder, against, match) if against else None
    if target := export or cast:
        from hub.cli import replay_export
        from hub.views.exports.export import Export

        kind = replay_export.kind_of(target, is_cast=bool(cast))
        if race or explain:
            footage = replay_export.solver_footage(match, summary.label, solvers, race)
        else:
            footage = replay_export.replay_footage(match, summary.label, other)
        replay_export.write(Export(footage, target, kind, first, last_step, seconds))
        match.timeline.seek(len(match.timeline.moves))
    if analyze:
        from hub.cli.replay_analysis import print_analysis

        print_analysis(match, as_json)
    elif as_json:
        print_json(match.result())
    elif not target:
        open_app(lambda hub: hub.open.replay(match, summary.label, other))


def _check_flags(params: Mapping[str, Any]) -> None:
    given = {name for name, value in params.items() if value is not None and value is not False}
    given -= {"solvers"} if not params["solvers"] else set()
    exports = given & {"export", "cast"}
    if {"save", "last"} <= given:
        raise click.UsageError(_("Give a save or --last, not both."))
    if given and not given & {"save", "last"}:
        raise click.UsageError(_("Name a save, or use --last."))
    if len(exports) > 1:
        raise click.UsageError(_("Give --export or --cast, not both."))
    if given & {"first", "last_step", "seconds", "race", "explain"} and not exports:
        raise click.UsageError(_("--from, --to, --seconds, --race and --explain need --export."))
    if len(given & {"against", "race", "explain"}) > 1:
        raise click.UsageError(_("Give only one of --against, --race and --explain."))
    if "solvers" in given and not given & {"race", "explain"}:
        raise click.UsageError(_("--solver needs --race or --explain."))
    if "against" in given and given & {"analyze", "as_json"}:
        raise click.UsageError(_("--analyze and --json are about one run. Leave out --against."))


def _second_run(save_folder: SaveFolder, name: str, match: AnyMatch) -> AnyMatch:
    other, _summary = save_folder.load(_named(save_folder, name))
    if other.game is not match.game:
        message = _("{name} is a game of {other}, not of {game}. Name a run of the same game.")
        raise HubError(message.format(name=name, other=other.game.name, game=match.game.name))
    return other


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

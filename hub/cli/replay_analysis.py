"""`gamehub replay --analyze`."""

import click

from hub.cli.output import print_json, print_table
from hub.core.errors import HubError
from hub.core.i18n import _
from hub.core.match import AnyMatch
from hub.core.solver import finish
from hub.core.text import plain
from hub.solving.analyzing import analyze, can_analyze
from hub.views import result_text
from hub.views.finding_marks import MARKS


def print_analysis(match: AnyMatch, as_json: bool) -> None:
    if not can_analyze(match):
        message = _("A game of {game} has no analysis. Watch it without --analyze.")
        raise HubError(message.format(game=result_text.game_title(match.game.name)))
    analysis = finish(analyze(match))
    if as_json:
        print_json(match.result() | analysis.fields())
        return
    click.echo(plain(analysis.summary))
    if escape := analysis.facts.get("escape"):
        click.echo(_("The escape: {moves}").format(moves=escape))
    others = [one for one in analysis.findings if one.text != analysis.summary]
    if others:
        click.echo()
        rows = [(one.step, _(MARKS[one.kind].name), one.text) for one in others]
        print_table((_("Step"), "", ""), rows)

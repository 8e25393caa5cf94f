"""The words and colors for a game's result, shared by every screen."""

from hub.core.i18n import N_, _, scenario_words
from hub.core.match import AnyMatch
from hub.core.state import Outcome, Status
from hub.games import TITLES
from hub.storage.dailies import daily_of
from hub.storage.saves.format import Summary
from hub.views import theme
from hub.views.look import Color, Ink
from hub.views.panel import Heading, Item, Note

_STATUSES = {
    Status.PLAYING: (N_("Unfinished"), theme.INFO),
    Status.SOLVED: (N_("Won"), theme.GOOD),
    Status.FAILED: (N_("Lost"), theme.BAD),
    Status.UNSOLVABLE: (N_("Unsolvable"), theme.BAD),
    Status.UNDECIDED: (N_("Undecided"), theme.ACCENT),
}


def status_word(status: Status) -> str:
    return _(_STATUSES[status][0])


def status_color(status: Status) -> Color:
    return _STATUSES[status][1]


def status_ink(status: Status) -> Ink:
    return Ink(status_color(status), bold=True)


def outcome_items(outcome: Outcome, ink: Ink = theme.TEXT) -> list[Item]:
    """How a game ended, for a panel."""
    heading = Heading(status_word(outcome.status), status_ink(outcome.status))
    return [heading, Note(scenario_words(outcome.message), ink)]


def game_title(name: str) -> str:
    """A game that has no scenarios of its own, such as the duel, goes by its name."""
    return _(TITLES.get(name, name.capitalize()))


def remarks(match: AnyMatch | Summary) -> str:
    """The seed, and whatever keeps the game from setting a record."""
    if daily := daily_of(match.origin):
        counts = match.ranks and (isinstance(match, Summary) or not match.helped)
        return f"{daily.day} · {_('first try') if counts else _('practice')}"
    is_due = not isinstance(match, Summary) and match.helped and not match.timeline.moves
    marks = (
        _("assisted") if match.assisted or is_due else "",
        _("branched") if match.branched else "",
        (_("chosen seed {seed}") if match.chosen else _("seed {seed}")).format(seed=match.seed),
    )
    return " · ".join(filter(None, marks))

"""The New game dialog, and the form that generates a scenario from options."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from hub.core.chance import fresh_seed
from hub.core.errors import HubError
from hub.core.game import AnyGame
from hub.core.i18n import _, scenario_words
from hub.core.match import AnyMatch, Match
from hub.core.state import Status
from hub.ui.context import ScreenContext
from hub.ui.dialogs.choice import Choice, ChoiceDialog
from hub.ui.dialogs.form import Field, Form
from hub.views import result_text


def offer_new_game(hub: ScreenContext, match: AnyMatch) -> None:
    redeal = partial(Match.deal, match.game, match.scenario, fresh_seed(), match.origin)
    choices = [
        Choice(_("Play this one again"), partial(hub.games.deal, redeal), _("With a fresh seed.")),
        Choice(_("Make one up…"), partial(ask_for_options, hub, match.game), _("To your measure.")),
    ]
    names = [entry.name for entry in hub.access.library.entries() if entry.shipped]
    following = dict(pairwise(names)).get(match.origin, "")
    has_next = following.startswith(f"{match.game.name}/")
    if has_next:
        go_on = partial(hub.games.open_named, following)
        choices.insert(1, Choice(_("Next scenario"), go_on, _about(hub, following)))
    hub.app.push_screen(
        ChoiceDialog(_("New game"), choices, int(has_next and match.status is Status.SOLVED))
    )


def _about(hub: ScreenContext, name: str) -> str:
    try:
        scenario = hub.access.scenario(name).scenario
    except HubError:  # Choosing it will say what is wrong.
        return name
    return "\n".join(map(scenario_words, (scenario.title or name, scenario.description)))


def ask_for_options(hub: ScreenContext, game: AnyGame) -> None:
    fields = [
        Field(
            option.name,
            _(option.name.capitalize()),
            hub.memory.get(f"{game.name}.new.{option.name}", option.default),
            option.choices,
            _(option.help),
        )
        for option in game.options
    ]

    async def invent(options: Mapping[str, str]) -> None:
        match = await hub.in_thread(partial(_generated, game, options))
        hub.memory.update({f"{game.name}.new.{name}": value for name, value in options.items()})
        hub.app.call_later(hub.games.begin, match, fresh=True, options=options)

    title = _("Make up a game of {game}").format(game=result_text.game_title(game.name))
    hub.app.push_screen(Form(title, fields, invent))


def _generated(game: AnyGame, options: Mapping[str, str]) -> AnyMatch:
    """Raises `HubError`."""
    seed = fresh_seed()
    return Match.deal(game, game.invent(seed, options), seed)

"""The screens that only a server has, and the ways to them from the home screen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hub.core.i18n import N_, _
from hub.guest.screens.leaders import LeadersScreen
from hub.guest.screens.people import PeopleScreen
from hub.ui.dialogs.choice import Choice
from hub.ui.home.screen import ARENA, DUEL
from hub.views import keys
from hub.views.keys import Action, Key

if TYPE_CHECKING:
    from hub.guest.presence_client import PresenceClient
    from hub.ui.context import ScreenContext

PLAYERS = Key("home.players", "p", N_("players"))
RANKS = Key("home.ranks", "r", N_("ranks"))


def places(hub: ScreenContext, server: PresenceClient) -> Iterator[Action]:
    def players() -> None:
        hub.app.push_screen(PeopleScreen(server))

    def ranks() -> None:
        row = getattr(hub.app.screen, "row", None)
        hub.app.push_screen(LeadersScreen(server, row.name if row else ""))

    def duel() -> None:
        from hub.ui.duel.menu import open_duel

        about = _("See who is on, and challenge one of them.")
        open_duel(hub, extra=[Choice(_("A player on this server"), players, about)])

    for challenger in server.challengers[:1]:
        yield Action(keys.OFFER, partial(server.answer, challenger, True), _("accept the duel"))
    yield Action(ARENA, server.open_arena)
    yield Action(PLAYERS, players)
    yield Action(RANKS, ranks)
    yield Action(DUEL, duel, in_footer=False)
